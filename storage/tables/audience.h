/* Who has asked to be told of open challenges or of a game's turns, and how much players have said. Moments
 * are readings of the clock of the community's network. */
#pragma once

#include "storage/tables/games.h"

/* Someone to be told, and the channel in which they asked. */
struct listener {
    const char *person;
    struct venue venue;
};

struct listeners {
    struct listener *items;
    size_t count;
};

/* A NULL variant is every game. */
void alert_store(struct db *db, const struct listener *listener, const char *variant, int64_t expires);
/* With a NULL channel, everywhere. Gives how many there were. */
int64_t alerts_remove(struct db *db, const char *person, const char *channel);
/* Those who want that game and may be told now, the longest untold first. One may come more than once. With a
 * NULL channel, in the whole community. Also removes the community's alerts that have expired. */
struct listeners alerts_due(struct db *db, const struct venue *venue, const char *variant, int64_t now,
                            int64_t most);
void alerts_keep_quiet(struct db *db, const char *person, int64_t until);

void follower_store(struct db *db, int64_t game, const struct listener *listener);
/* With a game of 0, from all. Gives how many there were. */
int64_t follower_remove(struct db *db, int64_t game, const char *person);
struct listeners followers_of(struct db *db, int64_t game);
void followers_remove(struct db *db, int64_t game);
int64_t games_followed_by(struct db *db, const char *person);

/* Removes the person's alerts and follows in that community; with NULL, everywhere. */
void audience_forget(struct db *db, const char *person, const char *community);

/* How many lines the seat has said since the game's position last changed. */
int64_t lines_said(struct db *db, const struct game_row *game, enum seat seat);
void lines_said_store(struct db *db, const struct game_row *game, enum seat seat, int64_t lines);
