/* What every use case returns: the events that it caused, or a refusal. Both are data with no words in it,
 * and live in the host's arena.
 *
 * A use case is a function named host_*. It checks, changes and saves, adds an event for each thing that has
 * happened, and returns host_finish(). It never calls another use case: what one part of the host must do
 * about another's event is a row in dispatch/follow_ups.c. */
#pragma once

#include "daemon/host/actor.h"
#include "daemon/host/host.h"

struct community_event;    /* community/events.h */
struct community_refusal;  /* community/refusals.h */
struct game_event;         /* games/events.h */
struct game_refusal;       /* games/refusals.h */
struct person_refusal;     /* people/refusals.h */
struct team_event;         /* teams/events.h */
struct team_refusal;       /* teams/events.h */
struct tournament_event;   /* in tournaments/ */
struct tournament_refusal; /* in tournaments/ */

/* Exactly one is set. */
struct host_event {
    const struct game_event *game;
    const struct tournament_event *tournament;
    const struct team_event *team;
    const struct community_event *community;
};

/* In the order in which they happened. */
struct host_events {
    struct host_event *items;
    size_t count;
};

/* At most one is set. */
struct host_refusal {
    const struct game_refusal *game;
    const struct person_refusal *person;
    const struct tournament_refusal *tournament;
    const struct team_refusal *team;
    const struct community_refusal *community;
};

/* A refused request changes nothing and has no events, unless it came too late: the game has then ended. */
struct host_result {
    struct host_events events;
    struct host_refusal refusal;
};

/* From a check that finds nothing wrong, or a use case with nothing to tell. */
#define NOT_REFUSED ((struct host_result){0})

static inline bool host_refused(struct host_result result)
{
    return result.refusal.game || result.refusal.person || result.refusal.tournament || result.refusal.team ||
           result.refusal.community;
}

/* What the event points to must live in the host's arena, and must not change afterwards. */
void host_add_event(struct host *host, struct host_events *events, struct host_event event);

/* Runs the follow-ups of each event in turn, those of the events that they add included. Save everything
 * first, because a follow-up reads what it needs afresh. If the transaction has failed, the result is empty.
 */
struct host_result host_finish(struct host *host, struct host_events *events);
