/* Extreme Chess: whether a turn can be finished, and which steps lead to its finish. */
#pragma once

#include "rules/games/extreme_reach.h"

/* What is left of a turn. */
struct turn_remainder {
    uint64_t movers; /* the pieces that have not moved, and that the roll allows */
    int pieces;      /* how many of them must move */
    unsigned totals; /* the counts of squares that they may travel in all */
    bool needs_king; /* the king must be one of them, by a step and not by castling */
};

/* Makes one question about a turn quicker after another. It begins as `{0}`. */
struct turn_search {
    /* By the number of pieces left, the step that last led to a finish. It usually does so again. */
    struct {
        uint64_t from, to;
    } promising[LONGEST_TRAVEL + 1];
};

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
