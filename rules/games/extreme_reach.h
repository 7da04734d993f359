/* Extreme Chess: where one piece can go, and how many squares each way of getting there counts. */
#pragma once

#include "rules/board/position.h"

enum { LONGEST_TRAVEL = 6, LONGEST_JUMP = 3 };

/* Sets of counts are bits: bit n stands for n squares. */
static inline unsigned counts_up_to(int most)
{
    return (2U << most) - 2;
}

/* The largest of a set of counts that is not empty. */
static inline int counts_most(unsigned counts)
{
    return 31 - __builtin_clz(counts);
}

static inline int counts_least(unsigned counts)
{
    return __builtin_ctz(counts);
}

/* Every sum of one count from each set. */
static inline unsigned counts_add(unsigned a, unsigned b)
{
    unsigned sums = 0;
    for (; b; b &= b - 1)
        sums |= a << counts_least(b);
    return sums;
}

/* What remains of each of `totals` after each of `spent`. */
static inline unsigned counts_subtract(unsigned totals, unsigned spent)
{
    unsigned rests = 0;
    for (; spent; spent &= spent - 1)
        rests |= totals >> counts_least(spent);
    return rests;
}

/* The board as a travelling piece sees it. */
struct terrain {
    enum colour colour;
    uint64_t open;       /* may be crossed, or landed on */
    uint64_t victims;    /* may be landed on */
    uint64_t en_passant; /* may be landed on by a capturing pawn */
};

struct terrain terrain_of(const struct position *position);

struct travels {
    uint64_t by_count[LONGEST_TRAVEL + 1]; /* the targets that can be counted as so many squares */
    uint64_t targets;
};

/* A piece's ways of at most `longest` squares, without castling and without regard to its king. */
void travels_find(struct travels *travels, const struct terrain *terrain, enum kind kind, int from,
                  int longest);

/* The counts of the ways to any of these squares. */
static inline unsigned travels_counts(const struct travels *travels, uint64_t squares)
{
    unsigned counts = 0;
    for (int count = 1; count <= LONGEST_TRAVEL; count++)
        counts |= (unsigned)((travels->by_count[count] & squares) != 0) << count;
    return counts;
}

/* The length of the shortest way, however long, or 0 if there is none. */
int travels_distance(const struct terrain *terrain, enum kind kind, int from, int to);

/* Castling counts two pieces, and this many squares. */
static inline int castling_count(struct step move)
{
    return move.to > move.from ? 4 : 5;
}
