/* Round robins by the Berger tables. */
#pragma once

#include "daemon/tournament/crosstable.h"

/* The rounds in one cycle. */
int berger_rounds(int players);
/*
 * Fills (players + 1) / 2 boards, and returns that count. Whoever rests in an odd field comes last, against
 * NOBODY. Rounds past the first cycle repeat it with the colours reversed.
 */
int berger_pair(int players, int round, struct board_pair *boards);
