/* What entering a tournament means where its format has teams. */
#pragma once

#include "daemon/host/tournaments/refusals.h"
#include "daemon/tournament/teams.h"

/* Checks that the team may enter, and records it. The caller saves the tournament. */
enum tournament_reason tournament_enter_team(struct loaded_tournament *tournament, const char *team,
                                             const char *captain);

/* Finds the team that a newcomer would play for. A captain's joining enters their team, so call this when
 * nothing else can refuse them. In a format with no teams it does nothing. */
enum tournament_reason tournament_take_team_of(struct loaded_tournament *tournament, const char *person,
                                               const char **team);

/* Whether they have a stake in the result: they play in it, or their team does. */
bool takes_side(const struct loaded_tournament *tournament, const char *person);
