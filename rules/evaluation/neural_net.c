#include "rules/evaluation/neural_net.h"

#include "rules/evaluation/evaluation.h"

static float correction(const struct neural_net *network, const struct features *features)
{
    union units sums = network->biases;
    for (int i = 0; i < features->count; i++) {
        float input = features->inputs[i];
#pragma GCC unroll 4
        for (int group = 0; group < NEURAL_NET_GROUPS; group++)
            sums.groups[group] += input * network->weights[i].groups[group];
    }
    float total = sums.each[0] * network->outputs.each[0];
    /* (x + |x|) / 2 is x cut off at zero, with no branch to mispredict. */
#pragma GCC unroll 16
    for (int unit = 1; unit < NEURAL_NET_UNITS; unit++)
        total += (sums.each[unit] + fabsf(sums.each[unit])) / 2 * network->outputs.each[unit];
    return total;
}

int neural_net_score(const struct neural_net *network, const struct features *features)
{
    int score = larger(-SCORE_MAX, smaller(SCORE_MAX, features->score + (int)correction(network, features)));
    if (features->win == 0 && features->loss == 0) return score;
    double unless_won = (1 - features->loss) * outlook_of_score(score) - features->loss;
    return score_of_outlook(features->win + (1 - features->win) * unless_won);
}
