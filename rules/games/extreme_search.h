/* Extreme Chess: whether a turn can be finished, and which steps lead to its finish. */
#pragma once

#include <string.h>

#include "rules/games/extreme_reach.h"

/* What is left of a turn. */
struct turn_remainder {
    uint64_t movers; /* the pieces that have not moved, and that the roll allows */
    int pieces;      /* how many of them must move */
    unsigned totals; /* the counts of squares that they may travel in all */
    bool needs_king; /* the king must be one of them, by a step and not by castling */
};

enum { DEAD_END_SLOTS = 16384 };

/* Remembers dead ends from one question to the next. They must all be about the same turn. It is 128 KB. */
struct turn_search {
    bool has_dead_ends; /* the table is cleared only when it is first needed */
    /* By the number of pieces left, the step that last led to a finish. It usually does so again. */
    struct {
        uint64_t from, to;
    } promising[LONGEST_TRAVEL + 1];
    uint64_t dead_ends[DEAD_END_SLOTS];
};

static inline void turn_search_begin(struct turn_search *search)
{
    search->has_dead_ends = false;
    memset(search->promising, 0, sizeof search->promising);
}

/* The most that one piece may travel, leaving a square for each of the others. */
static inline int remainder_longest(struct turn_remainder remainder)
{
    return counts_most(remainder.totals) - (remainder.pieces - 1);
}

bool search_can_finish(struct turn_search *search, const struct position *position,
                       struct turn_remainder remainder);

/* The same after a move that is safe for the king, and that can be counted in these ways. */
bool search_can_finish_after(struct turn_search *search, const struct position *position,
                             struct turn_remainder remainder, struct step move, unsigned counts);

/* The squares to which the piece on `from`, one of the movers, can go so that the turn can be finished. */
uint64_t search_targets(struct turn_search *search, const struct position *position,
                        struct turn_remainder remainder, int from);
