/* The files in puzzles/, compiled in by mk/puzzles.mk. */
#pragma once

#include "rules/variants.h"

/* A line for each puzzle, as in puzzle.h. Empty if the game has none. */
const char *shipped_puzzles(const struct variant *variant);
