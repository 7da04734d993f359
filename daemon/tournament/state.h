/* A tournament's entrants, fixtures and results: all that its record tells. The host and the verifier each
 * build one and ask its format what comes next, so they cannot disagree. Everything lives in its arena. */
#pragma once

#include "common/arena.h"
#include "common/buffer.h"
#include "common/scorecard.h"
#include "common/tournament.h"
#include "daemon/dice/roll.h"
#include "daemon/tournament/crosstable.h"

enum { FEWEST_ENTRANTS = 2, MOST_ENTRANTS = 1024, HIGHEST_RATING = 9999 };

/* A tournament keeps the version of the record that it was created with, and the rules of that version. */
enum record_version { RECORD_VERSION_1 = 1, RECORD_VERSION_2 = 2, NEWEST_RECORD_VERSION = RECORD_VERSION_2 };

struct tournament_format;

struct tournament_state {
    struct arena *arena;
    const struct tournament_format *format;
    enum record_version version;
    struct tournament_options options;
    struct acts acts;  /* the oldest first */
    int starters;      /* how many had entered at the start */
    int rounds;        /* planned */
    int rounds_paired; /* how many times the format has made pairings */
    /* From the first lot. */
    enum seat_colour initial_colour;
    uint8_t lot_digest[ROLL_DIGEST_BYTES];
    /* Each is at the index of its number less 1. Add to them only with the functions below. */
    struct entrant *entrants;
    int entrant_count;
    struct fixture *fixtures;
    int fixture_count;
    /* Optional, for a timed format: the scorecards, by entrant's number, stand in for that many first
     * fixtures. `fixtures` then holds only those added since. */
    const struct scorecard *scorecards;
    int fixtures_unread;
};

/* These number what they add. A pointer that they return lasts until the next call. */
struct entrant *entrant_add(struct tournament_state *state, struct entrant entrant);
struct fixture *fixture_add(struct tournament_state *state, struct fixture fixture);

const struct act *act_add(struct tournament_state *state, struct act act);

/* The act of that kind before `later`, or the last one if that is NULL. NULL if there is none. */
const struct act *act_before(const struct tournament_state *state, const char *kind, const struct act *later);

/* NULL, or `usual`, if it is not set. */
const char *option_text(struct tournament_options options, const char *key);
int64_t option_number(struct tournament_options options, const char *key, int64_t usual);
/* These copy the list, so that an earlier copy of the state keeps its own. */
void option_set(struct arena *arena, struct tournament_options *options, const char *key, const char *value);
void option_set_number(struct arena *arena, struct tournament_options *options, const char *key,
                       int64_t value);

static inline struct entrant *entrant_numbered(const struct tournament_state *state, int number)
{
    return &state->entrants[number - 1];
}

/* NULL if the person has not entered. */
struct entrant *entrant_of_person(const struct tournament_state *state, const char *person);
/* False for NOBODY. */
bool entrant_is_present(const struct tournament_state *state, int number);
int entrants_present(const struct tournament_state *state);
/* How many games were set up for that entrant and lost by forfeit. */
int entrant_no_shows(const struct tournament_state *state, int number);

/* Not by `starters`: a timed tournament may start with none. */
static inline bool state_has_started(const struct tournament_state *state)
{
    return state->initial_colour != SEAT_NONE;
}

static inline int fixtures_made(const struct tournament_state *state)
{
    return state->fixtures_unread + state->fixture_count;
}

int fixtures_pending(const struct tournament_state *state);
/* For a fixture that has been stored or packed: whether its players and its result exist. */
bool fixture_is_valid(const struct tournament_state *state, const struct fixture *fixture);
/* The entrant who won that game, or NOBODY. */
int fixture_winner(const struct fixture *fixture);
/* The entrant whom its lot favours. It must have one. */
int fixture_lot_winner(const struct fixture *fixture);
bool fixture_is_forfeit(const struct fixture *fixture);
bool fixture_was_forfeited_by(const struct fixture *fixture, int entrant);
/* At most one of the two came. */
enum fixture_result forfeit_result(bool white_came, bool black_came);

static inline bool fixture_has(const struct fixture *fixture, int entrant)
{
    return fixture->white == entrant || fixture->black == entrant;
}
