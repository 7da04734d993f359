/* Round robins, single and double, by the Berger tables. */
#pragma once

#include "daemon/tournament/format.h"

extern const struct tournament_format round_robin_format, double_round_robin_format, league_format;

/* Fills (players + 1) / 2 boards, and returns that count. Whoever rests in an odd field comes last, against
 * NOBODY. Rounds past the first cycle repeat it with the colours reversed. */
int berger_pair(int players, int round, struct board_pair *boards);
