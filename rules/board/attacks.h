/* The squares that a piece attacks, from small tables that need no special instruction. */
#pragma once

#include "rules/board/board.h"

#define FILE_A UINT64_C(0x0101010101010101)
#define FILE_H (FILE_A << 7)
#define END_RANKS UINT64_C(0xff000000000000ff)
#define DARK_SQUARES UINT64_C(0xaa55aa55aa55aa55)

/* Filled in once before main, and constant from then on. */
extern struct attack_tables {
    uint64_t king[SQUARE_COUNT], knight[SQUARE_COUNT];
    uint64_t straight[SQUARE_COUNT], rising[SQUARE_COUNT], falling[SQUARE_COUNT]; /* on an empty board */
    uint64_t along_rank[8][64]; /* by file and inner occupancy; repeated on all eight ranks */
    uint64_t along_file[8][64]; /* by rank and inner occupancy; on the a-file */
    uint64_t between[SQUARE_COUNT][SQUARE_COUNT];
} attack_tables;

static inline uint64_t rank_squares(int rank)
{
    return UINT64_C(0xff) << (8 * rank);
}

/* A rank as the given colour counts it, from 0 for its back rank. */
static inline int own_rank(enum colour colour, int rank)
{
    return colour == WHITE ? rank : 7 - rank;
}

static inline uint64_t shift_forward(uint64_t squares, enum colour colour)
{
    return colour == WHITE ? squares << 8 : squares >> 8;
}

static inline uint64_t shift_east(uint64_t squares)
{
    return (squares & ~FILE_H) << 1;
}

static inline uint64_t shift_west(uint64_t squares)
{
    return (squares & ~FILE_A) >> 1;
}

static inline uint64_t pawn_attacks(uint64_t pawns, enum colour colour)
{
    return shift_forward(shift_east(pawns) | shift_west(pawns), colour);
}

static inline uint64_t knight_attacks(int square)
{
    return attack_tables.knight[square];
}

static inline uint64_t king_attacks(int square)
{
    return attack_tables.king[square];
}

/* The multiplications below gather a line's six inner squares into the top six bits. */
static inline uint64_t diagonal_attacks(int square, uint64_t line, uint64_t occupied)
{
    return line & attack_tables.along_rank[square_file(square)][((occupied & line) * (FILE_A << 1)) >> 58];
}

static inline uint64_t file_occupancy_index(uint64_t on_file_a)
{
    return (on_file_a * UINT64_C(0x0080402010080400)) >> 58;
}

static inline uint64_t bishop_attacks(int square, uint64_t occupied)
{
    return diagonal_attacks(square, attack_tables.rising[square], occupied) |
           diagonal_attacks(square, attack_tables.falling[square], occupied);
}

static inline uint64_t rook_attacks(int square, uint64_t occupied)
{
    int file = square_file(square), rank = square_rank(square);
    uint64_t sideways =
        attack_tables.along_rank[file][(occupied >> (8 * rank + 1)) & 63] & rank_squares(rank);
    return sideways | attack_tables.along_file[rank][file_occupancy_index((occupied >> file) & FILE_A)]
                          << file;
}

/* For any kind but a pawn. */
static inline uint64_t piece_attacks(enum kind kind, int square, uint64_t occupied)
{
    switch (kind) {
    case KNIGHT: return knight_attacks(square);
    case BISHOP: return bishop_attacks(square, occupied);
    case ROOK: return rook_attacks(square, occupied);
    case QUEEN: return bishop_attacks(square, occupied) | rook_attacks(square, occupied);
    default: return king_attacks(square);
    }
}

/* The squares strictly between two that share a line; otherwise none. */
static inline uint64_t squares_between(int a, int b)
{
    return attack_tables.between[a][b];
}
