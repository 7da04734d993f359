/* Reading FEN. To write it, see game_write_fen in game.h. */
#pragma once

#include "rules/board/board.h"
#include "rules/setup_fault.h"

#define FEN_START "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

/* Reads a position that a game could start from. The two counters may be left out. */
enum setup_fault fen_read(const char *text, struct position *position, int *halfmoves);
