/* Forming a team, and who is in it. A person is in at most one team in a community, and gets there only by
 * their own consent and the captain's. `number` is a team's, or OWN_TEAM. */
#pragma once

#include "daemon/host/people/person_events.h"
#include "daemon/host/teams/loaded_team.h"
#include "daemon/tournament/teams.h"

enum {
    LONGEST_TEAM_NAME = 30, /* characters */
    MOST_TEAMS_IN_COMMUNITY = 200,
    MOST_MEMBERS = MOST_BOARDS,
    MOST_TEAM_OFFERS = 50, /* a team's invitations, and apart from those its applications */
};

/* The actor is its captain. */
struct host_result host_form_team(struct host *host, const struct actor *actor, const char *name);
/* Accepts an invitation, joins an open team, or else applies. */
struct host_result host_join_team(struct host *host, const struct actor *actor, int64_t number);
/* Declines an invitation, or takes back an application. */
struct host_result host_decline_team(struct host *host, const struct actor *actor, int64_t number);
/* The longest-standing member follows a captain, and the team ends with its last member. */
struct host_result host_leave_team(struct host *host, const struct actor *actor, int64_t number);

/* For the captain. The first accepts an application, or else invites. */
struct host_result host_invite_to_team(struct host *host, const struct actor *actor,
                                       const struct person *person);
struct host_result host_remove_from_team(struct host *host, const struct actor *actor,
                                         const struct person *person);
struct host_result host_open_team(struct host *host, const struct actor *actor, bool is_open);

/* For the captain, and for moderators. The first makes that person the captain of the team that they are in.
 */
struct host_result host_hand_over_team(struct host *host, const struct actor *actor,
                                       const struct person *person);
/* A tournament's signed record holds the old name. So a captain must wait for those that the team has entered
 * to end, and a moderator's new name withdraws it from those that have not started. */
struct host_result host_rename_team(struct host *host, const struct actor *actor, int64_t number,
                                    const char *name);
struct host_result host_disband_team(struct host *host, const struct actor *actor, int64_t number);

/* The follow-up of PERSON_BANNED: they leave their team, so that it is not left with a captain who cannot
 * act. */
void teams_follow_ban(struct host *host, struct host_events *events, const struct person_event *event);
