/*
 * The tuned part of the games with dice: a network with one hidden layer, which corrects a game's written
 * formula from a few dozen counts. tests/tuner/ finds the weights by self-play, and writes weights/GAME.inc.
 */
#pragma once

#include <stdint.h>

enum { NEURAL_NET_INPUTS = 80, NEURAL_NET_UNITS = 16, NEURAL_NET_LANES = 4 };
enum { NEURAL_NET_GROUPS = NEURAL_NET_UNITS / NEURAL_NET_LANES };

/* Several units at once. Each lane is summed by itself, so the result is the same on every machine. */
typedef float unit_group __attribute__((vector_size(NEURAL_NET_LANES * sizeof(float))));

union units {
    float each[NEURAL_NET_UNITS];
    unit_group groups[NEURAL_NET_GROUPS];
};

/* The first unit is linear, and the others are cut off at zero. */
struct neural_net {
    union units biases, outputs, weights[NEURAL_NET_INPUTS];
};

/* What a game sees in a position, for the player to act. */
struct features {
    int score;        /* by the game's formula */
    double win, loss; /* the chance of winning outright and, failing that, of losing outright */
    int count;
    int16_t inputs[NEURAL_NET_INPUTS]; /* the same things in the same order for every position of a game */
};

static inline void features_add(struct features *features, int input)
{
    features->inputs[features->count++] = (int16_t)input;
}

/* The formula's score, corrected by the network, with the chances of an outright result. */
int neural_net_score(const struct neural_net *network, const struct features *features);
