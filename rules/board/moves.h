/* The legal moves of FIDE chess. They never include the capture of a king. */
#pragma once

#include "rules/board/position.h"

#define ALL_SQUARES (~UINT64_C(0))

/*
 * No board has more: with n pieces, 27 each or 16 to each other square, and 3 more for each of 22 promotions.
 */
enum { MOVES_MAX = 720 };

/* Moves as sets of target squares, which can be counted without being listed. */
struct moves {
    enum colour colour;
    uint64_t pushes, double_steps, west_captures, east_captures; /* by pawns */
    uint64_t en_passant_captors;
    int en_passant;
    int king;
    uint64_t king_steps, castlings;
    int count; /* of the other pieces that can move */
    uint8_t from[SQUARE_COUNT];
    uint64_t targets[SQUARE_COUNT];
};

/* The legal moves of those pieces of `colour` that stand on `movers`. That colour must have a king. */
void moves_find(struct moves *moves, const struct position *position, enum colour colour, uint64_t movers);

bool moves_any(const struct moves *moves);
void moves_list(const struct moves *moves, struct step_sink *sink);

/* Adds a move to each of `targets`, as four promotions where a pawn reaches an end rank. */
void sink_add_moves(struct step_sink *sink, int from, uint64_t targets, bool by_pawn);

bool position_has_move(const struct position *position, enum colour colour);

/* Every square on which this colour's king would be attacked. */
uint64_t position_dangers(const struct position *position, enum colour colour);

/* The king's targets in those castlings that are legal now. */
uint64_t position_castlings(const struct position *position, enum colour colour);

/* The number of legal move sequences of this length. */
uint64_t position_perft(const struct position *position, int depth);
