/* Seeded random games in which every turn is entered through the choices that chat offers on Discord. */
#pragma once

#include "rules/variants.h"

/* A button counts as one tap, and a menu as two: one to open it, and one to choose. */
struct tap_count {
    int turns, taps, most;
};

struct tap_census {
    struct tap_count all, one_step;
    struct tap_count early; /* in the first 40 turns, when the board is full */
    int unreachable;        /* turns that no choices led to */
    int overflowing;        /* messages with more choices than Discord has room for */
};

/* Each step is drawn evenly from the legal ones. A game is cut off after 200 turns. */
struct tap_census count_taps(const struct variant *variant, int games);

static inline double mean_taps(struct tap_count count)
{
    return (double)count.taps / count.turns;
}
