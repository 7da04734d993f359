/* Check-ins, series and their seasons, round deadlines, and the times of league games. */
#pragma once

#include "storage/tables/games.h"

void check_in_store(struct db *db, int64_t tournament, const char *person);
bool has_checked_in(struct db *db, int64_t tournament, const char *person);
void check_ins_forget(struct db *db, const char *person);
void check_ins_drop(struct db *db, int64_t tournament);

/* A tournament that repeats. Each of its tournaments is an edition. */
struct series {
    int64_t number;  /* that of its first edition */
    int64_t latest;  /* the edition that the next is copied from */
    int64_t planned; /* the last date that has been dealt with, even if its start was then moved */
    int rounds;      /* those asked for, or 0 */
    int season;      /* from 1 */
    int idle;        /* dates in a row on which nothing was played */
    bool is_stopped;
};

void series_store(struct db *db, const struct series *series);
/* False if the tournament is not an edition. */
bool series_of(struct db *db, int64_t tournament, struct series *series);
void edition_store(struct db *db, int64_t tournament, const struct series *series);

void season_scores_drop(struct db *db, int64_t tournament);
void season_score_store(struct db *db, int64_t tournament, int entrant, int points, bool has_won);

struct season_table {
    struct season_row {
        struct person person;
        int points, wins, editions;
    } * rows; /* the best first */
    int count;
};

struct season_table season_table_of(struct db *db, int64_t series, int season);

/* Stored. */
enum deadline_step {
    DEADLINE_FIRST_WARNING = 0,
    DEADLINE_LAST_WARNING = 1,
    DEADLINE_END = 2,
    DEADLINE_GRACE_END = 3,
    DEADLINE_DONE = 4,
};

struct round_deadline {
    int64_t tournament;
    int round;
    int64_t ends;            /* a date */
    enum deadline_step step; /* the next */
    int64_t due;             /* the date of that step */
    int64_t clock_lag; /* the date less the network's clock. It grows while the host is down or cut off */
    int last_fixture;  /* the last that the step applies to */
    int64_t paused_at; /* the network's clock, while the tournament is paused. Storing a deadline keeps it */
};

void round_deadline_store(struct db *db, const struct round_deadline *deadline);
bool round_deadline_find(struct db *db, int64_t tournament, int round, struct round_deadline *deadline);
/* The one whose next step is due first. */
bool round_deadline_next(struct db *db, int64_t tournament, struct round_deadline *deadline);
/* A pause counts as downtime does: its length comes off `clock_lag`. `reading` is of the network's clock. */
void round_deadlines_pause(struct db *db, int64_t tournament, int64_t reading);
void round_deadlines_resume(struct db *db, int64_t tournament, int64_t reading);

enum { MOST_TIMES_OFFERED = 5 };

struct appointment {
    int64_t tournament, game;
    int64_t agreed; /* a date, or 0 */
    struct appointment_side {
        int64_t times[MOST_TIMES_OFFERED]; /* the latest offer, earliest first */
        int time_count;
        int offers;     /* made so far */
        bool has_tried; /* by accepting a time, or offering one with fair notice */
    } sides[2];         /* White's, then Black's */
};

void appointment_store(struct db *db, const struct appointment *appointment);
/* All zero but for `game`, if nobody has offered a time. */
struct appointment appointment_of(struct db *db, int64_t game);

/* What a seat's finished turns have taken, where the clock is for each turn. */
void time_used_add(struct db *db, const struct game_row *game, enum seat seat, int64_t span);
int64_t time_used_by(struct db *db, const struct game_row *game, enum seat seat);

/* For a tournament that is over: drops its deadlines, appointments and times used. */
void round_dates_drop(struct db *db, int64_t tournament);
