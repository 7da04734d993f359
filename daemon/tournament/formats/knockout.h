/* The knockout format. A match is one game, at most two replays, and then a lot. */
#pragma once

#include "daemon/tournament/format.h"

extern const struct tournament_format knockout_format;
/* A knockout of two. */
extern const struct tournament_format match_format;

/* The seed on one of the 2^rounds lines of the draw, counted from 0 at the top, or NOBODY for a bye. Lines 2k
 * and 2k + 1 meet. The best seeds get the byes, and meet each other as late as possible. */
int knockout_seed_on_line(int players, int line);
