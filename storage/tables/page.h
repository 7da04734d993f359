/* Players' links to the page, and the turns that they have seen there. */
#pragma once

#include "storage/tables/games.h"

struct page_link {
    const char *hash; /* of its secret */
    struct person person;
    struct venue venue; /* where it was asked for */
    int64_t expires;    /* a date */
};

/* Keeps the person's newest `most`, this one included. */
void page_link_add(struct db *db, const struct page_link *link, int64_t most);
/* False if there is none, or it had expired by that date. */
bool page_link_find(struct db *db, const char *hash, int64_t date, struct page_link *link);
/* With a NULL hash, all of the person's. Returns how many. */
int64_t page_links_remove(struct db *db, const char *person, const char *hash);

/* How often the link for watching it has been revoked. `kind` is the first letter of its tokens. */
int64_t watch_revocations(struct db *db, char kind, int64_t number);
void watch_revocation_add(struct db *db, char kind, int64_t number);

/* For the game's present revision. `has_both` is whether both players are at the board. */
void page_turn_store(struct db *db, const struct game_row *game, const char *network, bool has_both);
bool page_turn_is_current(struct db *db, const struct game_row *game);
/* Moves those turns' waits, and their timers of that kind, earlier on the network's clock. It leaves out a
 * wait that begins after `latest`. */
void page_turns_bring_forward(struct db *db, const char *network, const char *timer_kind, int64_t span,
                              int64_t latest);

/* Removes expired links, turns that have been played, and the revocations of what is no longer kept. */
void page_prune(struct db *db, int64_t date);
