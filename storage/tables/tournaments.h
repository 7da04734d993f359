/* Tournaments, their entrants, their fixtures and their records. */
#pragma once

#include "common/tournament.h"
#include "storage/tables/games.h"

/* It rings if the notice for a lot has not been delivered. */
#define LOT_TIMER "lot"

enum { NO_LOT = 0, FIRST_LOT = -1 };

struct tournament_row {
    /* Fixed when it is created. */
    int64_t number;
    const char *name;
    struct venue venue; /* never a thread, since each game is to have one */
    struct person organiser;
    int format; /* its code */
    const char *variant;
    struct time_control control;
    bool is_rated, allows_vacations;
    bool plays_together; /* every pairing is made at the start */
    int most_players, army_price;
    int64_t break_time;
    int64_t starts; /* a date, or 0 if it waits for `tournament start` */
    uint32_t key_generation;
    int64_t created;
    int record_version;

    enum tournament_stage stage;
    int rounds; /* until the start, those asked for, or 0 */
    int rounds_paired;
    int starters;
    int64_t break_ends; /* on the clock of the channel's network */
    const char *seed;   /* the first lot's message */
    struct bytes chain;
    bool is_restored;       /* from a backup, and the chain is still the same */
    unsigned lots;          /* drawn from this chain */
    int awaited_lot;        /* whose notice is being posted: a tied fixture's number, FIRST_LOT or NO_LOT */
    int64_t notices;        /* only the last one counts */
    struct bytes first_lot; /* its face, and then its link */
    int64_t record_parts;
};

/* Stores the fixed part, and sets its number. tournament_store() stores the rest. */
void tournament_add(struct db *db, struct tournament_row *tournament);
void tournament_store(struct db *db, const struct tournament_row *tournament);
/* The clock and the start, which can change until it starts. */
void tournament_store_terms(struct db *db, const struct tournament_row *tournament);
bool tournament_find(struct db *db, int64_t number, struct tournament_row *tournament);

/* In order of key. */
struct tournament_options tournament_options_of(struct db *db, int64_t tournament);
void tournament_options_store(struct db *db, int64_t tournament, struct tournament_options options);
struct acts acts_of(struct db *db, int64_t tournament);
void act_store_last(struct db *db, int64_t tournament, struct acts acts);

/* Enough of a tournament to choose it from a list. */
struct listed_tournament {
    int64_t number;
    const char *name;
    int format;
    enum tournament_stage stage;
    bool has_person; /* as a player who has not withdrawn */
};

struct listed_tournaments {
    struct listed_tournament *items;
    size_t count;
};

/* The newest first. With a NULL channel, those that the person has entered, anywhere. */
struct listed_tournaments tournaments_listed(struct db *db, const char *channel, const char *person);

struct entrants {
    struct entrant *items;
    int count;
};

/* In order of number, as are fixtures. */
struct entrants entrants_of(struct db *db, int64_t tournament);
void entrant_store(struct db *db, int64_t tournament, const struct entrant *entrant);
/* Before the start only: those who joined later move up. One who was REMOVED stays barred. */
void entrant_drop(struct db *db, int64_t tournament, const struct entrant *entrant);
bool entrant_is_barred(struct db *db, int64_t tournament, const char *person);
void entrant_unbar(struct db *db, int64_t tournament, const char *person);

struct fixtures fixtures_of(struct db *db, int64_t tournament);
int fixtures_counted(struct db *db, int64_t tournament);
void fixture_store(struct db *db, int64_t tournament, const struct fixture *fixture);
/* False if that game's result is in already. */
bool fixture_awaiting(struct db *db, int64_t tournament, int64_t game, struct fixture *fixture);
/* The first pending fixtures whose games are at that stage. */
struct fixtures fixtures_with_games_at(struct db *db, int64_t tournament, enum game_stage stage, int most);
struct fixtures fixtures_with_games_waiting(struct db *db, int64_t tournament, enum wait_state wait,
                                            int most);
bool fixtures_are_pending(struct db *db, int64_t tournament);

void tournament_record_append(struct db *db, struct tournament_row *tournament, const char *lines);
struct buffer tournament_record_stored(struct db *db, int64_t tournament);

/* Passes each part of a record in which that person has acted through `change`, and stores what it gives. */
void tournament_records_change(struct db *db, const char *person,
                               void (*change)(struct buffer *out, const char *lines, const char *person));
/* Takes a person's name out of every tournament, and their army out of those that are over. */
void tournaments_forget_name(struct db *db, const char *person);
