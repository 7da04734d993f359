/*
 * A tournament as its record tells it: entrants, lots, fixtures and results. The host and the verifier both
 * ask it what comes next, so they cannot disagree. Pure; everything lives in the event's arena.
 */
#pragma once

#include "daemon/dice/roll.h"
#include "daemon/tournament/standings.h"
#include "storage/tables/tournaments.h"

enum {
    FEWEST_ENTRANTS = 2,
    MOST_ENTRANTS = 1024,
    MOST_ROUND_ROBIN_ENTRANTS = 40,
    MOST_SWISS_ROUNDS = 30,
    NO_SHOWS_TO_WITHDRAW = 2,
    HIGHEST_RATING = 9999,
};

struct event {
    struct arena *arena;
    enum tournament_format format;
    int rounds, rounds_paired;
    /* From the first lot. */
    enum seat_colour initial_colour;
    uint8_t lot_digest[ROLL_DIGEST_BYTES];
    /* Each is at the index of its number less 1. Add to them only with the functions below. */
    struct entrant *entrants;
    int entrant_count;
    struct fixture *fixtures;
    int fixture_count;
};

/* As it is typed and recorded, such as "swiss". */
const char *format_name(enum tournament_format format);
bool format_is_round_robin(enum tournament_format format);
int format_most_entrants(enum tournament_format format);
/* For a Swiss, the most that a field of this size could play; for the others, the rounds that it needs. */
int format_rounds(enum tournament_format format, int entrants);
/* Enough for one winner to emerge, and few enough that a legal pairing is all but sure. */
int swiss_usual_rounds(int entrants);

/* These number what they add. A pointer that they return lasts until the next call. */
struct entrant *event_add_entrant(struct event *event, struct entrant entrant);
struct fixture *event_add_fixture(struct event *event, struct fixture fixture);
/* For what has been stored: whether its players and its result exist. */
bool event_could_have(const struct event *event, const struct fixture *fixture);
void event_take_first_lot(struct event *event, const struct roll *lot, const char *spelled_seed);

static inline struct entrant *event_entrant(const struct event *event, int number)
{
    return &event->entrants[number - 1];
}

int event_present(const struct event *event);
int event_pending(const struct event *event);
/* NULL if the person has not entered. */
struct entrant *event_find(const struct event *event, const char *person);
/* How many games were set up for that entrant and lost by forfeit. */
int event_no_shows(const struct event *event, int entrant);

/* Start ranks: by falling rating, and then by the first lot. Both arrays count from 1, and map NOBODY to
 * itself. */
struct seeding {
    int *entrant_at; /* by start rank */
    int *rank_of;    /* by entrant */
};

struct seeding event_seeding(const struct event *event);
/* A knockout's replays take rounds of their own in it. The caller frees it. */
struct crosstable event_crosstable(const struct event *event, struct seeding seeding);

/* The fixtures of round `rounds_paired` + 1, not yet numbered. False if a Swiss has no legal pairing. */
bool event_next_round(const struct event *event, struct fixtures *round);

/* Best first, with entrants' numbers as the players. A knockout is ranked by the round reached alone. In the
 * others, those who have dropped out come after everyone else. */
struct standing *event_standings(const struct event *event);
/* How many at the top of those standings have won a finished event. */
int event_winners(const struct event *event, const struct standing *standings);

/* The entrant who won that game, or NOBODY. */
int fixture_winner(const struct fixture *fixture);
bool fixture_is_forfeit(const struct fixture *fixture);
/* At most one of the two came. */
enum fixture_result forfeit_result(bool white_came, bool black_came);

static inline bool fixture_has(const struct fixture *fixture, int entrant)
{
    return fixture->white == entrant || fixture->black == entrant;
}
