#include "daemon/tournament/formats/formats.h"

#include "daemon/tournament/formats/arena/arena.h"
#include "daemon/tournament/formats/knockout.h"
#include "daemon/tournament/formats/round_robin.h"
#include "daemon/tournament/formats/swiss/swiss.h"
#include "daemon/tournament/formats/team_formats.h"

const struct tournament_format *const tournament_formats[] = {&swiss_format,
                                                              &round_robin_format,
                                                              &double_round_robin_format,
                                                              &knockout_format,
                                                              &league_format,
                                                              &swiss_league_format,
                                                              &arena_tournament_format,
                                                              &match_format,
                                                              &team_match_format,
                                                              &double_team_match_format,
                                                              &team_round_robin_format,
                                                              &double_team_round_robin_format,
                                                              &team_league_format,
                                                              NULL};
const char *const tournament_format_names[] = {"swiss",
                                               "roundrobin",
                                               "double-roundrobin",
                                               "knockout",
                                               "league",
                                               "swiss-league",
                                               "arena",
                                               "match",
                                               "team-match",
                                               "double-team-match",
                                               "team-roundrobin",
                                               "double-team-roundrobin",
                                               "team-league",
                                               NULL};

const struct tournament_format *format_of_code(int code)
{
    const struct tournament_format *const *format = tournament_formats;
    while (*format && (*format)->code != code)
        format++;
    return *format;
}
