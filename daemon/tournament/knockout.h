/* The seeded draw of a knockout. */
#pragma once

#include "daemon/tournament/crosstable.h"

/* A match is one game and at most two replays. */
enum { KNOCKOUT_GAMES_PER_MATCH = 3 };

int knockout_rounds(int players);
/*
 * The seed on one of the 2^rounds lines of the draw, counted from 0 at the top, or NOBODY for a bye. Lines 2k
 * and 2k + 1 meet. The best seeds get the byes, and meet each other as late as possible.
 */
int knockout_seed_on_line(int players, int line);
