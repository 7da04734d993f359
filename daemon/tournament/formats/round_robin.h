/* Round robins, single and double, by the Berger tables. */
#pragma once

#include "daemon/tournament/format.h"

extern const struct tournament_format round_robin_format, double_round_robin_format, league_format;
