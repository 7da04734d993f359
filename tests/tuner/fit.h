/* Fits a network to samples by least squares, with Adam's gradient descent. */
#pragma once

#include "tests/tuner/samples.h"

struct fit {
    int inputs;
    float means[NEURAL_NET_INPUTS],
        scales[NEURAL_NET_INPUTS];                 /* which give each input a mean of 0 and a spread of 1 */
    struct neural_net network, momentum, variance; /* for inputs so scaled */
    uint64_t random;
};

/* Starts from a network that corrects nothing. */
void fit_begin(struct fit *fit, const struct sample *samples, size_t count);

/* Learns from `draws` samples taken at random, at a rate that falls from `rate` to nothing. */
void fit_learn(struct fit *fit, const struct sample *samples, size_t count, size_t draws, float rate);

/* The network as it is played with, for inputs that are not scaled. */
void fit_export(const struct fit *fit, struct neural_net *network);
