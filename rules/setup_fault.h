/* Why a game cannot begin from a setup. daemon/text/setup_faults.h words these for players. */
#pragma once

enum setup_fault {
    SETUP_OK,
    SETUP_NEEDS_ARMIES,
    SETUP_TAKES_NO_FEN,
    SETUP_FEN_FIELDS,
    SETUP_FEN_BOARD,
    SETUP_FEN_LETTER,
    SETUP_FEN_SIDE,
    SETUP_FEN_CASTLING,
    SETUP_FEN_EN_PASSANT,
    SETUP_FEN_COUNTERS,
    SETUP_KINGS,
    SETUP_PAWN_ON_END_RANK,
    SETUP_CASTLING_PIECE_MOVED,
    SETUP_EN_PASSANT_NO_PAWN,
    SETUP_EN_PASSANT_WRONG_SIDE,
    SETUP_WAITING_SIDE_IN_CHECK,
    SETUP_MOVER_IN_CHECK,
    SETUP_FAULT_COUNT,
};

/* The fixed wording for logs, the referee and the verifier. NULL for SETUP_OK. */
const char *setup_fault_diagnostic(enum setup_fault fault);
