/* Tries every turn of a position, to say whether it makes a puzzle, and how hard a one. */
#pragma once

#include "daemon/learn/puzzle.h"

/* The puzzle has its state, goal and turns. If it is worth setting, this gives it a solution and a rating. It
 * spends `nodes_left`, and gives up when they run out. */
bool survey_puzzle(struct puzzle *puzzle, int64_t *nodes_left);
