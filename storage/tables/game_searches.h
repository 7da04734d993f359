/* Searches among games: for an opponent, for something to follow, for a person's results, and for the
 * positions that people are playing. */
#pragma once

#include "storage/tables/games.h"
#include "storage/tables/ratings.h"

struct game_numbers {
    int64_t *items;
    size_t count;
};

/* Challenges that anyone may take, from the first position and with colours by lot, oldest first: all those
 * of the venue's channel, and with `whole_community` those of its other channels that have MARK_SEEK. With a
 * NULL variant, they may have any terms. */
struct wanted_game {
    const struct venue *venue;
    bool whole_community;
    const char *variant;
    struct time_control control;
    bool is_rated;
};

struct game_numbers challenges_wanted(struct db *db, const struct wanted_game *wanted, int64_t most);

/* Newest first, after the first `skipped`. */
struct game_numbers games_in_play_in(struct db *db, const char *channel, int64_t skipped, int64_t most);

struct game_in_play {
    struct bytes state;
    const char *people[2];
    bool has_set_position;
};

struct games_in_play {
    struct game_in_play *items;
    size_t count;
};

/* Those of one variant in which the person or any crowd has a seat, or that are played in the channel. */
struct games_in_play games_in_play_near(struct db *db, const char *variant, const char *person,
                                        const char *channel);
