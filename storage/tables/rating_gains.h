/* What each rating has gained from each opponent, less what it has lost to them. */
#pragma once

#include "storage/tables/identity.h"
#include "storage/tables/ratings.h"

/* In place of an opponent: all who were new to the community, together. */
#define ALL_NEWCOMERS ((struct identity){"", ""})

double rating_gain_from(struct db *db, const struct rating *rating, struct identity opponent);
void rating_gain_store(struct db *db, const struct rating *rating, struct identity opponent, double points,
                       int64_t date);

struct opponents_met {
    int64_t count;
    int64_t since; /* the date of the first game */
};

struct opponents_met opponents_met(struct db *db, const struct rating *rating);

/* Leaves only the digest in what others have gained from the person. */
void rating_gains_forget(struct db *db, struct identity who);

struct rated_game {
    int64_t number;
    const char *opponent; /* their id */
};

struct rated_games {
    struct rated_game *items;
    size_t count;
};

/* The person's games that ended since that date, and that count towards either player's rating in that
 * community. The newest first. They are found by seat, so `forget` hides none. */
struct rated_games rated_games_of(struct db *db, const char *person, const char *community, int64_t since);
