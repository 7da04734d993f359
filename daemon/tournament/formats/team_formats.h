/* Team matches, and round robins of teams. A match is a round robin of two. */
#pragma once

#include "daemon/tournament/format.h"

extern const struct tournament_format team_match_format, double_team_match_format, team_round_robin_format,
    double_team_round_robin_format, team_league_format;
