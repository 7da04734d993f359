/* Each person's wins, draws and losses, by channel and variant. They follow the stored games: whatever
 * closes, moves or deletes a seat changes them too. */
#pragma once

#include "storage/tables/games.h"
#include "storage/tables/ratings.h"

/* `change` is 1 to count the game for that seat in that channel, and -1 to take it back. A game that has no
 * result changes nothing. */
void result_total_change(struct db *db, const struct game_row *game, enum seat seat, const char *channel,
                         int change);
/* For both seats, each in its own channel. */
void result_totals_change(struct db *db, const struct game_row *game, int change);

struct channel_results {
    const char *channel, *variant;
    struct tally tally;
};

struct results_by_channel {
    struct channel_results *items;
    size_t count;
};

/* With a NULL channel, everywhere. */
struct results_by_channel results_of(struct db *db, const char *person, const char *channel);
