/* What a tournament's rules (daemon/tournament) and its tables (storage) both speak of. The numbers of every
 * enum here are stored. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum tournament_stage {
    STAGE_OPEN = 0,    /* taking entries */
    STAGE_PAIRING = 1, /* a worker is making the next pairings */
    STAGE_PLAYING = 2,
    STAGE_BREAK = 3,
    /* The ways to be over. */
    STAGE_COMPLETE = 4,
    STAGE_UNPAIRABLE = 5,
    STAGE_DESERTED = 6, /* too few players were left */
    STAGE_CANCELLED = 7,
};

static inline bool stage_is_over(enum tournament_stage stage)
{
    return stage >= STAGE_COMPLETE;
}

enum presence { PRESENT = 0, LEFT = 1, STAYED_AWAY = 2, REMOVED = 3 };

struct entrant {
    int number; /* from 1, in the order of joining; it does not affect the seeding */
    const char *person;
    const char *name;
    int rating;
    const char *army; /* its text, in a game of armies; NULL for the standard one */
    enum presence presence;
    const char *team; /* the name of the team that they play for, if the format has teams */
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

/* One pairing. A game and its replays share a round and a board. */
struct fixture {
    int number; /* from 1 */
    int round, board;
    int white, black; /* entrants' numbers; a bye has 0 for Black */
    int64_t game;     /* 0 for a bye, or if one of the two had withdrawn */
    enum fixture_result result;
    int lot;       /* the face that settled the match after this game, or 0 */
    bool is_early; /* a draw that came too soon to score. Only where the format is timed */
};

struct fixtures {
    struct fixture *items;
    int count;
};

/* A term that has no column of its own, such as `best-of 3`. daemon/tournament/record/kinds.h lists them. */
struct tournament_option {
    const char *key, *value;
};

struct tournament_options {
    struct tournament_option *items;
    int count;
};

enum { ACT_FIELDS = 3 };

/* Something that an arbiter, a player or the host did, beyond entering, pairing and giving results. Its kind
 * (daemon/tournament/record/kinds.h) says what the fields mean. */
struct act {
    const char *kind;
    const char *words[ACT_FIELDS]; /* people's ids and other words, in order */
    int64_t numbers[ACT_FIELDS];
    const char *by;     /* NULL for the host's own */
    const char *reason; /* optional. Only the record keeps it */
    /* When it was done. act_add() sets them. */
    int rounds_paired, fixture_count;
};

struct acts {
    struct act *items;
    int count;
};
