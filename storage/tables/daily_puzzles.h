/* Each channel's daily puzzle, and how its people have done. */
#pragma once

#include "storage/tables/games.h"

#define DAILY_PUZZLE_TIMER "daily puzzle"

struct daily_puzzle {
    int64_t number;
    const char *channel, *community;
    bool is_on;
    const char *chosen_variant; /* NULL for each of the channel's games in turn */
    int64_t time_of_day;
    const char *zone;

    /* The latest, which counts from 1. Streaks go by editions, so a day when the host was down breaks none.
     */
    int64_t edition;
    const char *variant, *line;
    int64_t solvers;
    int64_t posted;
};

bool daily_puzzle_find(struct db *db, int64_t number, struct daily_puzzle *daily);
bool daily_puzzle_in(struct db *db, const char *channel, struct daily_puzzle *daily);
/* The one that the person last took part in. */
bool daily_puzzle_last_tried(struct db *db, const char *person, struct daily_puzzle *daily);
/* It is given its number. */
void daily_puzzle_store(struct db *db, struct daily_puzzle *daily);
/* With their scores and timers. */
void daily_puzzles_delete(struct db *db, const char *community);

struct daily_score {
    int64_t daily;
    struct person person;
    int64_t edition, tries_left; /* the last that they opened */
    int64_t last_solved, streak; /* the run of editions that ended with that one */
    int64_t best_streak, points;
    int64_t date;
};

struct daily_scores {
    struct daily_score *items;
    size_t count;
};

bool daily_score_find(struct db *db, int64_t daily, const char *person, struct daily_score *score);
void daily_score_store(struct db *db, const struct daily_score *score);
/* Those with points, the most first. */
struct daily_scores daily_scores_leading(struct db *db, int64_t daily, int64_t most);
