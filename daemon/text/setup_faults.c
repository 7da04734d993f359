#include "daemon/text/setup_faults.h"

#include "common/sentence.h"

static const char *const sentences[SETUP_FAULT_COUNT] = {
    [SETUP_NEEDS_ARMIES] = UNWORDED("This game needs an army for each side."),
    [SETUP_TAKES_NO_FEN] = UNWORDED("This game cannot begin from a FEN."),
    [SETUP_FEN_FIELDS] = UNWORDED(
        "A FEN is the board, w or b, castling rights or -, an en passant square or -, and two numbers."),
    [SETUP_FEN_BOARD] = UNWORDED("The board must be eight ranks of eight squares, separated by slashes."),
    [SETUP_FEN_LETTER] = UNWORDED("The board holds a letter that is not one of P, N, B, R, Q and K."),
    [SETUP_FEN_SIDE] = UNWORDED("The side to move must be w or b."),
    [SETUP_FEN_CASTLING] = UNWORDED("The castling rights must be - or some of KQkq, each at most once."),
    [SETUP_FEN_EN_PASSANT] = UNWORDED("The en passant field must be - or a square."),
    [SETUP_FEN_COUNTERS] = UNWORDED("The halfmove count and the move number must be whole numbers."),
    [SETUP_KINGS] = UNWORDED("Each side must have exactly one king."),
    [SETUP_PAWN_ON_END_RANK] = UNWORDED("A pawn stands on the first or last rank."),
    [SETUP_CASTLING_PIECE_MOVED] =
        UNWORDED("A castling right is given, but that king or rook is not on its first square."),
    [SETUP_EN_PASSANT_NO_PAWN] = UNWORDED("The en passant square is not one that a pawn has just skipped."),
    [SETUP_EN_PASSANT_WRONG_SIDE] =
        UNWORDED("The en passant square is not one that the side not to move has just skipped."),
    [SETUP_WAITING_SIDE_IN_CHECK] = UNWORDED("The side that is not to move is in check."),
    [SETUP_MOVER_IN_CHECK] = UNWORDED("In this game neither side may start in check."),
};

const char *setup_fault_words(enum setup_fault fault)
{
    return sentences[fault];
}
