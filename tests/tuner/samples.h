/* Positions from self-play, each with a better estimate of its outlook than the network's own. */
#pragma once

#include "rules/evaluation/evaluation.h"

struct sample {
    struct features features;
    float target; /* an outlook, for the player to act */
};

/* Fills `samples` from games that `network` plays against itself. Each game takes the next seed. */
void samples_collect(struct sample *samples, size_t count, const struct variant *variant,
                     const struct neural_net *network, uint64_t *seed);
