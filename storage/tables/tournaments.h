/* Tournaments, their entrants and their fixtures. The numbers of every enum here are stored. */
#pragma once

#include "storage/tables/games.h"

enum tournament_format {
    FORMAT_SWISS = 0,
    FORMAT_ROUND_ROBIN = 1,
    FORMAT_DOUBLE_ROUND_ROBIN = 2,
    FORMAT_KNOCKOUT = 3,
};

enum presence { PRESENT = 0, LEFT = 1, STAYED_AWAY = 2, REMOVED = 3 };

struct entrant {
    int number; /* from 1, in the order of joining; it decides nothing */
    const char *person;
    const char *name;
    int rating;
    const char *army; /* its text, in a game of armies; NULL for the standard one */
    enum presence presence;
};

enum fixture_result {
    FIXTURE_PENDING = 0,
    FIXTURE_WHITE_WON = 1,
    FIXTURE_BLACK_WON = 2,
    FIXTURE_DRAWN = 3,
    FIXTURE_BLACK_FORFEITED = 4,
    FIXTURE_WHITE_FORFEITED = 5,
    FIXTURE_BOTH_FORFEITED = 6,
    FIXTURE_VOID = 7,
    FIXTURE_BYE = 8,
};

/* One pairing. The games of a knockout match share a round and a board. */
struct fixture {
    int number; /* from 1 */
    int round, board;
    int white, black; /* entrants' numbers; a bye has 0 for Black */
    int64_t game;     /* 0 for a bye, or if one of the two had withdrawn */
    enum fixture_result result;
    int lot; /* the face that settled the match after this game, or 0 */
};

enum tournament_stage {
    STAGE_OPEN = 0,    /* taking entries */
    STAGE_PAIRING = 1, /* a worker has the next round */
    STAGE_PLAYING = 2,
    STAGE_BREAK = 3,
    /* The ways to be over. */
    STAGE_COMPLETE = 4,
    STAGE_UNPAIRABLE = 5,
    STAGE_DESERTED = 6, /* too few players were left */
    STAGE_CANCELLED = 7,
};

struct tournament {
    /* Fixed when it is created. */
    int64_t number;
    const char *name;
    struct venue venue; /* never a thread, since each game is to have one */
    struct person organiser;
    enum tournament_format format;
    const char *variant;
    struct time_control control;
    bool is_rated, allows_vacations;
    bool plays_together; /* every round of a round robin at once */
    int most_players, army_price;
    int64_t break_time;
    int64_t starts; /* a date, or 0 if it waits for `tournament start` */
    uint32_t key_generation;
    int64_t created;

    enum tournament_stage stage;
    int rounds; /* until the start, those asked for, or 0 */
    int rounds_paired;
    int64_t break_ends; /* on the clock of the channel's network */
    const char *seed;   /* until the start, the last `join` */
    struct bytes chain;
    unsigned lots;
    struct bytes first_lot; /* its face, and then its link */
    int64_t record_parts;
};

/* Gives it its number. Then store its progress. */
void tournament_add(struct db *db, struct tournament *it);
void tournament_store(struct db *db, const struct tournament *it);
bool tournament_find(struct db *db, int64_t number, struct tournament *tournament);

/* Enough to choose among them. */
struct listed_tournament {
    int64_t number;
    const char *name, *organiser;
    enum tournament_format format;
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

struct fixtures {
    struct fixture *items;
    int count;
};

struct fixtures fixtures_of(struct db *db, int64_t tournament);
void fixture_store(struct db *db, int64_t tournament, const struct fixture *fixture);
/* False if that game's result is in already. */
bool fixture_awaiting(struct db *db, int64_t tournament, int64_t game, struct fixture *fixture);
bool fixtures_are_pending(struct db *db, int64_t tournament);

void journal_append(struct db *db, struct tournament *tournament, const char *lines);
struct buffer journal_stored(struct db *db, int64_t tournament);

/* Takes a person's name out of every tournament, and their army out of those that are over. */
void tournaments_forget_name(struct db *db, const char *person);
