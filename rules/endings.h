#pragma once

/* Why a game ended. The numbers are stored: add new ones at the end. */
enum ending {
    ENDING_NONE,
    ENDING_CHECKMATE,
    ENDING_STALEMATE,
    ENDING_MATERIAL,
    ENDING_REPETITION,
    ENDING_QUIET,
    ENDING_LENGTH, /* a draw, or a void game where the variant allows no draws */
    ENDING_KING_CAPTURED,
    ENDING_MUTUAL_CHECK,
    ENDING_REWIND,
    ENDING_NO_REFUGE,
    ENDING_SACRIFICE,
    ENDING_MERCY,
    ENDING_NAKEDNESS,
    ENDING_SWEET_STALEMATE,
    ENDING_IMPOSSIBILITY,
    ENDING_LEADER_CAPTURED,
    ENDING_COUNT,
};

/* The name in records and referee answers, such as "king-captured", and back (ENDING_NONE if unknown). */
const char *ending_name(enum ending ending);
enum ending ending_find(const char *name);
