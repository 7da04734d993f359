/* The tie-breaks that give each player a number: FIDE Handbook C.07 (1 March 2026). */
#pragma once

#include "daemon/tournament/crosstable.h"

enum { HUNDREDTHS = 100 };

/* Whether that tie-break takes such a round for a game. */
bool tie_break_counts_game(const struct crosstable *table, struct tie_break rule, enum round_result result);
/* In hundredths, by player; all 0 for direct encounter. The caller frees the array. */
int64_t *tie_break_values(const struct crosstable *table, struct tie_break rule);
