/* FEN as the standard has it. See also game_write_fen in game.h. */
#pragma once

#include "rules/game.h"

#define FEN_START "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

/* Reads a position that a game could start from. The two counters may be left out. */
enum setup_fault fen_read(const char *text, struct position *position, int *halfmoves);

/* Its move number; 1 if it has none, or if `text` is NULL. The rules themselves ignore it. */
int fen_move_number(const char *text);
/* As game_write_fen(), with moves numbered on from the FEN that the game began with, which may be NULL. */
void fen_write_numbered(const struct game_state *state, const char *first_fen, char text[GAME_FEN_SIZE]);
