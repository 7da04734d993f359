#include "rules/setup_fault.h"

static const char *const diagnostics[SETUP_FAULT_COUNT] = {
    [SETUP_NEEDS_ARMIES] = "this game needs an army for each side",
    [SETUP_TAKES_NO_FEN] = "this game cannot start from a FEN",
    [SETUP_FEN_FIELDS] =
        "a FEN is the board, w or b, castling rights or -, an en passant square or -, and two numbers",
    [SETUP_FEN_BOARD] = "the board must be eight ranks of eight squares, separated by slashes",
    [SETUP_FEN_LETTER] = "the board holds a letter that is not one of P, N, B, R, Q and K",
    [SETUP_FEN_SIDE] = "the side to move must be w or b",
    [SETUP_FEN_CASTLING] = "the castling rights must be - or some of KQkq, each at most once",
    [SETUP_FEN_EN_PASSANT] = "the en passant field must be - or a square",
    [SETUP_FEN_COUNTERS] = "the halfmove count and the move number must be whole numbers",
    [SETUP_KINGS] = "each side must have exactly one king",
    [SETUP_PAWN_ON_END_RANK] = "a pawn stands on the first or last rank",
    [SETUP_CASTLING_PIECE_MOVED] =
        "a castling right is given, but that king or rook is not on its first square",
    [SETUP_EN_PASSANT_NO_PAWN] = "the en passant square is not one that a pawn has just skipped",
    [SETUP_EN_PASSANT_WRONG_SIDE] =
        "the en passant square is not one that the side not to move has just skipped",
    [SETUP_WAITING_SIDE_IN_CHECK] = "the side that is not to move is in check",
    [SETUP_MOVER_IN_CHECK] = "in this game neither side may start in check",
};

const char *setup_fault_diagnostic(enum setup_fault fault)
{
    return diagnostics[fault];
}
