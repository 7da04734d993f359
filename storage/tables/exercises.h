/* The one lesson or puzzle that each person has open, and their puzzle ratings. */
#pragma once

#include "common/buffer.h"
#include "storage/tables/ratings.h"

/* Stored. */
enum exercise_kind { EXERCISE_LESSON = 0, EXERCISE_PUZZLE = 1, EXERCISE_DAILY = 2 };

struct exercise_row {
    int64_t number;
    const char *person;
    enum exercise_kind kind;
    const char *variant;
    int64_t lesson;         /* from 0 */
    const char *line;       /* what is left of a puzzle, so that a change to the book cannot spoil it */
    int64_t daily, edition; /* which daily puzzle */
    const char *draft;      /* the steps of an unfinished turn */
    const char *asked;      /* optional: a message that could mean several steps */
    bool is_rated;          /* its result has yet to count toward the puzzle rating */
    bool is_over;
    int64_t revision;            /* changes with the position or the draft; buttons carry it */
    const char *channel, *place; /* where it was last shown; the place is as in conversations.h */
    int64_t date;
};

bool exercise_find(struct db *db, const char *person, struct exercise_row *row);
/* It takes the place of the person's last, and is given its number. */
void exercise_store(struct db *db, struct exercise_row *row);
/* Removes a few that were last touched before that date. True if there may be more. */
bool exercises_prune(struct db *db, int64_t before);

/* The outbox's slot for the message that it keeps updating in its channel. */
const char *exercise_slot(struct db *db, const struct exercise_row *row);

struct puzzle_rating {
    const char *person, *variant;
    struct strength strength;
    int64_t solved, failed;
    struct bytes seen; /* four bytes for each of their latest puzzles, the oldest first */
    int64_t played;
};

struct puzzle_ratings {
    struct puzzle_rating *items;
    size_t count;
};

/* The latest played comes first. */
struct puzzle_ratings puzzle_ratings_of(struct db *db, const char *person);
void puzzle_rating_store(struct db *db, const struct puzzle_rating *rating);

/* Their exercise, puzzle ratings and daily scores. */
void exercises_forget(struct db *db, const char *person);
