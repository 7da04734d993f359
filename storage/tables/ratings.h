/* Ratings, one for each person, game and community, and the results that they came from. */
#pragma once

#include "common/styled.h"
#include "storage/db.h"

/* Glicko-2's three figures, on the scale that people see. */
struct strength {
    double points, deviation, volatility;
};

struct tally {
    int64_t wins, draws, losses;
};

static inline int64_t tally_games(struct tally tally)
{
    return tally.wins + tally.draws + tally.losses;
}

struct rating {
    const char *community, *variant;
    struct person person; /* the name is the one last played under, and may be NULL */
    struct strength strength;
    struct tally tally;
    int64_t played; /* the date of the last game */
};

struct ratings {
    struct rating *items;
    size_t count;
};

/* False, with `rating` untouched, for someone who has none. */
bool rating_find(struct db *db, const char *community, const char *variant, const char *person,
                 struct rating *rating);
void rating_store(struct db *db, const struct rating *rating);
/* With what it has gained from each opponent. */
void rating_drop(struct db *db, const struct rating *rating);
/* The most played first. With a NULL community, everywhere. */
struct ratings ratings_of(struct db *db, const char *person, const char *community);

/* A community's ratings in one game: the highest first, but provisional ones after all others. A rating is
 * provisional if its deviation squared, plus `growth` times its volatility squared for each millisecond since
 * it played, is above `limit`. */
struct rating_table {
    const char *community, *variant;
    int64_t date;
    double growth, limit;
};

struct ratings ratings_leading(struct db *db, const struct rating_table *table, int64_t most);

struct ranking_place {
    size_t number; /* from 1; 0 for someone who is not rated there */
    size_t players;
};

struct ranking_place rating_place(struct db *db, const struct rating_table *table, const char *person);

struct variant_names {
    const char **items;
    size_t count;
};

/* The games that anyone is rated in there, the most played first. */
struct variant_names variants_rated_in(struct db *db, const char *community);

/* The numbers are stored. */
enum halves { HALVES_LOSS = 0, HALVES_DRAW = 1, HALVES_WIN = 2 };

/* One person's side of a rated game. */
struct rated_result {
    int64_t game;
    enum halves halves;
    double points_before, points_after, deviation_after;
    double deviation_before, volatility_before;
    bool is_against_newcomer;
};

struct rated_results {
    struct rated_result *items;
    size_t count;
};

/* `rating` is what the result has led to. */
void rated_result_add(struct db *db, const struct rating *rating, const char *opponent,
                      const struct rated_result *result);
bool rated_result_find(struct db *db, const char *person, int64_t game, struct rated_result *result);
/* These are for a game that is rated again. The result keeps its date. */
void rated_result_change(struct db *db, const char *person, const struct rated_result *result);
void rated_result_drop(struct db *db, const char *person, int64_t game);
/* The newest first. */
struct rated_results rated_results_latest(struct db *db, const struct rating *rating, int64_t most);
/* As `person` sees it, in the games that counted for them there. A NULL community or variant is every one. */
struct tally head_to_head(struct db *db, const char *person, const char *opponent, const char *community,
                          const char *variant);

struct rivals {
    struct person *items; /* a name may be NULL */
    size_t count;
};

enum { RIVALRY_GAMES = 200 };

/* Those whom the person has played most in their last RIVALRY_GAMES there. A NULL community or variant is
 * every one. */
struct rivals rivals_of(struct db *db, const char *person, const char *community, const char *variant,
                        int64_t most);

void ratings_forget(struct db *db, const char *person);
/* Opponents keep their results, but not whom they were against. True if there may be more than `most`. */
bool rated_results_forget(struct db *db, const char *person, int64_t most);
