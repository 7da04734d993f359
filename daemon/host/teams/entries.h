/* A team in tournaments. Its captain enters it, and each member who wants to play then joins as usual. */
#pragma once

#include "daemon/host/teams/loaded_team.h"
#include "daemon/host/tournaments/create.h"

/* From a challenge to its start, unless it names one. */
#define LIVE_TEAM_NOTICE (15 * MINUTE)
#define TEAM_NOTICE DAY

enum { MOST_TEAM_CHALLENGES = 5, MOST_TEAM_CHALLENGES_EACH = 2 }; /* in a channel */

/* For captains. Entering accepts a challenge, and withdrawing from one cancels it. */
struct host_result host_enter_team(struct loaded_tournament *tournament, const struct actor *actor);
struct host_result host_withdraw_team(struct loaded_tournament *tournament, const struct actor *actor);
/* For arbiters, before the start: withdraws the team that that person is in. */
struct host_result host_remove_team(struct loaded_tournament *tournament, const struct actor *actor,
                                    const struct person *member);
/* Opens a match between the actor's team and that one. The host chooses its name. */
struct host_result host_challenge_team(struct host *host, const struct actor *actor, int64_t opponent,
                                       struct tournament_terms terms);

/* Steps for when a team ends, or loses a member. They concern the tournaments of its community that
 * still take entries, and save them. */
void withdraw_team_everywhere(const struct loaded_team *team, struct host_events *events);
void drop_entries_of(const struct loaded_team *team, const struct person *person, struct host_events *events);
