#include "rules/board/attacks.h"

struct attack_tables attack_tables;

static bool on_board(int file, int rank)
{
    return file >= 0 && file < 8 && rank >= 0 && rank < 8;
}

/* The squares in one direction, up to and including the first that is occupied. */
static uint64_t ray(int square, int east, int north, uint64_t occupied)
{
    uint64_t squares = 0;
    int file = square_file(square) + east, rank = square_rank(square) + north;
    for (; on_board(file, rank) && !(squares & occupied); file += east, rank += north)
        squares |= square_bit(square_at(file, rank));
    return squares;
}

static uint64_t line(int square, int east, int north, uint64_t occupied)
{
    return ray(square, east, north, occupied) | ray(square, -east, -north, occupied);
}

static void fill_direction(int square, int east, int north)
{
    for (uint64_t rest = ray(square, east, north, 0); rest;) {
        int end = squares_pop(&rest);
        attack_tables.between[square][end] = ray(square, east, north, square_bit(end)) & ~square_bit(end);
    }
}

static void fill_square(int square)
{
    const uint64_t crowded = ~UINT64_C(0);
    for (int east = -2; east <= 2; east++) {
        for (int north = -2; north <= 2; north++) {
            int distance = east * east + north * north;
            if (distance == 5) attack_tables.knight[square] |= ray(square, east, north, crowded);
            if (distance == 1 || distance == 2) {
                attack_tables.king[square] |= ray(square, east, north, crowded);
                fill_direction(square, east, north);
            }
        }
    }
    attack_tables.straight[square] = line(square, 1, 0, 0) | line(square, 0, 1, 0);
    attack_tables.rising[square] = line(square, 1, 1, 0);
    attack_tables.falling[square] = line(square, 1, -1, 0);
}

static void fill_lines(int place, uint64_t inner)
{
    uint64_t on_file = 0;
    for (uint64_t rest = inner; rest;)
        on_file |= square_bit(square_at(0, squares_pop(&rest) + 1));
    attack_tables.along_rank[place][inner] = line(square_at(place, 0), 1, 0, inner << 1) * FILE_A;
    attack_tables.along_file[place][file_occupancy_index(on_file)] = line(square_at(0, place), 0, 1, on_file);
}

__attribute__((constructor)) static void fill_tables(void)
{
    for (int square = 0; square < SQUARE_COUNT; square++)
        fill_square(square);
    for (int place = 0; place < 8; place++)
        for (uint64_t inner = 0; inner < 64; inner++)
            fill_lines(place, inner);
}
