/* What can happen to a team, and why the host will not do what was asked of one. */
#pragma once

#include "daemon/host/result.h"
#include "daemon/host/tournaments/loaded_tournament.h"
#include "storage/tables/teams.h"

enum team_event_type {
    TEAM_FORMED,
    TEAM_INVITED,
    TEAM_APPLIED_TO,
    TEAM_JOINED,
    TEAM_LEFT,
    TEAM_MEMBER_REMOVED,
    TEAM_OFFER_DROPPED, /* an invitation or an application, by either side */
    TEAM_HANDED_OVER,
    TEAM_OPENED,
    TEAM_CLOSED,
    TEAM_RENAMED,
    TEAM_DISBANDED,
    TEAM_EMPTIED, /* its last member has gone */
    /* These have a tournament. */
    TEAM_ENTERED,
    TEAM_WITHDRAWN,
    TEAM_ENTRANT_DROPPED, /* they are no longer in the team that they had joined it for */
};

struct team_event {
    enum team_event_type type;
    struct venue venue; /* where it happened */
    struct team_row team;
    struct person captain;
    struct person person; /* whom it concerns */
    const struct loaded_tournament *tournament;
};

enum team_reason {
    TEAM_ALLOWS, /* no refusal */
    TEAM_NEEDS_CHANNEL,
    TEAM_NEEDS_CAPTAIN,
    TEAM_IS_UNKNOWN,
    TEAM_NAME_TOO_LONG,
    TEAM_NAME_UNCLEAR,
    TEAM_NAME_TAKEN,
    TEAM_NAME_IS_ENTERED,
    TEAM_ONE_TOO_MANY,
    TEAM_IS_FULL,
    TEAM_OFFERS_TOO_MANY,
    TEAM_ACTOR_HAS_NONE,
    TEAM_ACTOR_HAS_ONE,
    TEAM_ACTOR_NOT_IN,
    TEAM_ACTOR_HAS_APPLIED,
    TEAM_PERSON_HAS_ONE,
    TEAM_PERSON_NOT_IN,
    TEAM_PERSON_IS_INVITED,
    TEAM_PERSON_IS_CAPTAIN,
    TEAM_AGAINST_ITSELF,
    TEAM_CHALLENGE_REPEATS,
    TEAM_CHALLENGE_ONE_TOO_MANY,
};

struct team_refusal {
    enum team_reason reason;
    /* Where the reason concerns them. */
    struct team_row team;
    struct person captain, person;
};

static inline struct host_result team_refuse(struct host *host, struct team_refusal refusal)
{
    return (struct host_result){.refusal.team = arena_bytes(host_arena(host), &refusal, sizeof refusal)};
}
