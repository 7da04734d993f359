/* A set position in a game of armies, for lessons and puzzles. A hosted game never begins from one. */
#pragma once

#include "rules/game.h"

/*
 * Rearranges a game that has just begun. `board` is as game_write_board() writes it. A piece that stands
 * where its army puts one counts as unmoved. False, and the state is of no use, if the board is malformed,
 * has a letter that its army lacks, or does not have one Leader a side.
 */
bool army_position_set(struct game_state *state, const char *board, enum colour to_move);
