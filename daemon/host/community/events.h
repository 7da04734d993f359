/* What can happen on a ladder, or between people who are looking for each other. */
#pragma once

#include "daemon/host/games/new_game.h"
#include "storage/tables/audience.h"
#include "storage/tables/ladders.h"

/* The comments name the members of `struct community_event` that each type fills. */
enum community_event_type {
    LADDER_JOINED,      /* ladder; moves: the newcomer's */
    LADDER_LEFT,        /* ladder; moves: the leaver's */
    LADDER_TERMS_SET,   /* ladder, by */
    LADDER_DECIDED,     /* ladder, verdict; moves: the challenger's, and then the defender's */
    LADDER_TIDIED,      /* ladder; moves: of the idle, from the top down */
    LADDER_WINS_VOIDED, /* ladder; moves: the cheat's */

    SEEK_MATCHED,   /* loaded, commitment. It waits for seat a's `ready` */
    CHALLENGE_OPEN, /* loaded, listeners */
    FOLLOWED_GAME,  /* loaded, listeners; turn, unless the game ended without one */
    LINE_SAID,      /* loaded, seat, text, is_passed_on */
};

enum ladder_verdict {
    CHALLENGER_WON,
    DEFENDER_GAVE_WAY, /* declined, gave no answer, or left */
    DEFENDER_WON,
    RUNG_DRAWN,
    RUNG_UNDECIDED, /* the challenge was withdrawn, or the game has no result */
};

/* Rungs count from 1, and 0 is off the ladder. */
struct rung_move {
    struct person person;
    size_t from, to;
};

struct rung_moves {
    struct rung_move *items;
    size_t count;
};

struct community_event {
    enum community_event_type type;
    struct person by;

    struct ladder_row ladder;
    enum ladder_verdict verdict;
    struct rung_moves moves;

    const struct loaded_game *loaded;
    const struct signed_commitment *commitment;
    struct listeners listeners;
    const struct game_event *turn;

    enum seat seat;
    const char *text;
    bool is_passed_on; /* the speaker must not be able to tell */
};

static inline void community_add_event(struct host *host, struct host_events *events,
                                       struct community_event event)
{
    host_add_event(host, events,
                   (struct host_event){.community = arena_bytes(host_arena(host), &event, sizeof event)});
}

/* Ends a use case that has saved all that it changed, and has one event. */
static inline struct host_result community_finish(struct host *host, struct community_event event)
{
    struct host_events events = {0};
    community_add_event(host, &events, event);
    return host_finish(host, &events);
}
