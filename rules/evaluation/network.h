/*
 * The tuned part of the games with dice: a network with one hidden layer, which corrects a game's written
 * formula from a few dozen counts. tests/tuner/ finds the weights by self-play, and writes weights/GAME.inc.
 */
#pragma once

#include <stdint.h>

enum { NETWORK_INPUTS = 80, NETWORK_UNITS = 16, NETWORK_LANES = 4 };
enum { NETWORK_GROUPS = NETWORK_UNITS / NETWORK_LANES };

/* Several units at once. Each lane is summed by itself, so the result is the same on every machine. */
typedef float unit_group __attribute__((vector_size(NETWORK_LANES * sizeof(float))));

union units {
    float each[NETWORK_UNITS];
    unit_group groups[NETWORK_GROUPS];
};

/* The first unit is linear, and the others are cut off at zero. */
struct network {
    union units biases, outputs, weights[NETWORK_INPUTS];
};

/* What a game sees in a position, for the player to act. */
struct features {
    int score;        /* by the game's formula */
    double win, loss; /* the chance of winning outright and, failing that, of losing outright */
    int count;
    int16_t inputs[NETWORK_INPUTS]; /* the same things in the same order for every position of a game */
};

static inline void features_add(struct features *features, int input)
{
    features->inputs[features->count++] = (int16_t)input;
}

/* The formula's score, corrected by the network, with the chances of an outright result. */
int network_score(const struct network *network, const struct features *features);
