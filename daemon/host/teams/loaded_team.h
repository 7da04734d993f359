/* A team with its people, and the steps that its use cases share. It lives in the host's arena. */
#pragma once

#include "common/moment.h"
#include "daemon/host/teams/events.h"

/* How long an invitation or an application stands. */
#define TEAM_OFFER_TIME (14 * DAY)

struct loaded_team {
    struct host *host;
    struct venue venue; /* where it is being dealt with. Its community is the team's */
    struct team_row row;
    struct team_people people; /* the members first, and the captain first of them */
};

/* `row` must have been read in this transaction. NULL if that has failed. */
struct loaded_team *loaded_team_of(struct host *host, const struct venue *venue, const struct team_row *row);

/* In place of a team's number, for a use case. */
enum { OWN_TEAM = 0 };

/* Finds a team of the actor's community. If the refusal has no reason, the team is set. */
struct team_refusal find_team(struct host *host, const struct actor *actor, int64_t number,
                              struct loaded_team **team);
/* The same, for its captain alone. */
struct team_refusal find_captains_team(struct host *host, const struct actor *actor, int64_t number,
                                       struct loaded_team **team);

static inline struct person captain_of(const struct loaded_team *team)
{
    return team->people.items[0].person;
}

/* NULL if they are no member, and are not invited and have not applied. */
const struct team_person *team_person_of(const struct loaded_team *team, const char *person);

/* Completes the event with the team and its captain, and adds it. */
void team_add_event(const struct loaded_team *team, struct host_events *events, struct team_event event);
