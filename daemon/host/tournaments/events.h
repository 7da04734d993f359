/* What can happen to a tournament. */
#pragma once

#include "daemon/host/games/challenges.h"
#include "daemon/host/result.h"
#include "daemon/host/tournaments/loaded_tournament.h"

/* Each comment names the members of the event that it sets. */
enum tournament_event_type {
    TOURNAMENT_CREATED,   /* commitment; person, if it is a challenge to them */
    ENTRANT_JOINED,       /* person, army */
    ENTRANT_RETURNED,     /* person, army */
    ENTRANT_CHANGED_ARMY, /* person, army */
    ENTRANT_LEFT,         /* person, going_on */
    ENTRANT_REMOVED,      /* person, by */
    ENTRANT_STAYED_AWAY,  /* person, no_shows: they are withdrawn */
    ENTRANT_READMITTED,   /* person */
    TOURNAMENT_STARTED,   /* rounds_wanted */
    TOURNAMENT_PAIRED,    /* games */
    GAMES_SET_UP,         /* games: more of a round that was paired a moment ago */
    MATCH_REPLAYED,       /* games, is_last_replay */
    LOT_CALLED,           /* fixture, unless it is the first lot. lots.h says what must follow */
    LOTS_RECOMMITTED,     /* commitment */
    MATCH_DECIDED_BY_LOT, /* fixture */
    ROUND_ENDED,          /* and another will follow */
    STANDINGS_CHANGED,    /* of a timed tournament, at most every few seconds */
    ARBITER_ACTED, /* act; by, unless the host did it; person, other, fixture, old_result, was_rated_again as
                      the act has them */
    RESULT_CORRECTED,     /* fixture, old_result, by */
    CANCELLING_PROPOSED,  /* by */
    CALENDAR_NEWS,        /* calendar */
    TOURNAMENT_CANCELLED, /* by, going_on */
    TOURNAMENT_ENDED,     /* in any other way; its stage says which */
};

/* A game that has been set up, and waits for its players' `ready`. */
struct new_game {
    int round;
    struct loaded_game *loaded;
    struct signed_commitment commitment;
};

struct new_games {
    struct new_game *items;
    size_t count;
};

/* Games that have begun, and that the event leaves to be played out. */
struct games_going_on {
    int count;
    int64_t last;
};

struct calendar_event; /* calendar_events.h */

struct tournament_event {
    enum tournament_event_type type;
    const struct loaded_tournament *tournament; /* a copy, as it stood just after the event */

    struct person person, other, by;
    struct act act;
    const struct army *army; /* NULL in a game without armies */
    struct signed_commitment commitment;
    struct new_games games;
    struct games_going_on going_on;
    struct fixture fixture;
    enum fixture_result old_result;
    int rounds_wanted; /* more than it will play, if a timed start found too few players */
    int no_shows;
    const struct calendar_event *calendar;
    bool is_last_replay, was_rated_again;
};

/* Completes the event with a copy of the tournament. */
NEVER_NULL const struct tournament_event *tournament_event_make(const struct loaded_tournament *tournament,
                                                                struct tournament_event event);
/* The same, and adds it. */
const struct tournament_event *tournament_add_event(const struct loaded_tournament *tournament,
                                                    struct host_events *events,
                                                    struct tournament_event event);

/* Saves the tournament, and ends a use case with host_finish(). */
struct host_result tournament_finish(struct loaded_tournament *tournament, struct host_events *events);
