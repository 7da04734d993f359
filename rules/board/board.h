/* The vocabulary of the board: squares, colours, kinds of piece, and a position made of them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/*
 * A square is a number: a1 is 0, h1 is 7 and h8 is 63. A set of squares is a uint64_t with those bits.
 * A piece is its FEN letter: a capital for White, lower case for Black, '\0' for no piece.
 */
enum { SQUARE_COUNT = 64, NO_SQUARE = 64 };

enum colour { WHITE, BLACK };

enum kind { PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING, KIND_COUNT };

enum castling_right {
    CASTLE_WHITE_SHORT = 1,
    CASTLE_WHITE_LONG = 2,
    CASTLE_BLACK_SHORT = 4,
    CASTLE_BLACK_LONG = 8,
};

struct position {
    uint64_t colours[2];        /* the squares that each colour stands on */
    uint64_t kinds[KIND_COUNT]; /* the squares of each kind; all empty in a game of armies */
    uint8_t to_move;            /* enum colour: what the player to act holds */
    uint8_t castling;           /* enum castling_right bits */
    uint8_t en_passant;         /* the square that a pawn has just skipped, or NO_SQUARE */
};

static inline int square_at(int file, int rank)
{
    return rank * 8 + file;
}

static inline int square_file(int square)
{
    return square & 7;
}

static inline int square_rank(int square)
{
    return square >> 3;
}

static inline uint64_t square_bit(int square)
{
    return UINT64_C(1) << square;
}

static inline bool squares_have(uint64_t squares, int square)
{
    return (squares >> square) & 1;
}

/* The lowest square of a set that is not empty. */
static inline int squares_first(uint64_t squares)
{
    return __builtin_ctzll(squares);
}

/* Removes and returns the lowest square of a set that is not empty. */
static inline int squares_pop(uint64_t *squares)
{
    int square = squares_first(*squares);
    *squares &= *squares - 1;
    return square;
}

static inline int squares_count(uint64_t squares)
{
#if defined(__x86_64__) && !defined(__POPCNT__)
    /* Without the instruction, the builtin is a call into the compiler's library. */
    squares -= (squares >> 1) & UINT64_C(0x5555555555555555);
    squares = (squares & UINT64_C(0x3333333333333333)) + ((squares >> 2) & UINT64_C(0x3333333333333333));
    squares = (squares + (squares >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    return (int)((squares * UINT64_C(0x0101010101010101)) >> 56);
#else
    return __builtin_popcountll(squares);
#endif
}

static inline enum colour colour_other(enum colour colour)
{
    return colour == WHITE ? BLACK : WHITE;
}

static inline char kind_letter(enum kind kind)
{
    return "PNBRQK"[kind];
}

/* The standard kind with this capital letter, or KIND_COUNT. */
static inline enum kind kind_of_letter(char letter)
{
    switch (letter) {
    case 'P': return PAWN;
    case 'N': return KNIGHT;
    case 'B': return BISHOP;
    case 'R': return ROOK;
    case 'Q': return QUEEN;
    case 'K': return KING;
    default: return KIND_COUNT;
    }
}

static inline enum colour piece_colour(char piece)
{
    return piece >= 'a' ? BLACK : WHITE;
}

/* The capital letter of a piece's kind. */
static inline char piece_letter(char piece)
{
    return (char)(piece & ~0x20);
}

static inline char piece_of(enum colour colour, char letter)
{
    return (char)(colour == WHITE ? letter : letter | 0x20);
}

static inline uint64_t position_occupied(const struct position *position)
{
    return position->colours[WHITE] | position->colours[BLACK];
}

static inline uint64_t position_pieces(const struct position *position, enum colour colour, enum kind kind)
{
    return position->colours[colour] & position->kinds[kind];
}
