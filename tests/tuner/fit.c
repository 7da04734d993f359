#include "tests/tuner/fit.h"

#include "daemon/computer/search.h"

/* An output of 1 corrects a score by this much. */
enum { OUTPUT_SCALE = 200, BATCH = 128 };

/* Pulls the weights toward zero, so that what was seldom seen is left to the game's formula. */
static const float decay = 0.02F;

static uint64_t next_random(struct fit *fit)
{
    return fit->random = scramble(fit->random);
}

static float random_within(struct fit *fit, float bound)
{
    return bound * ((float)(next_random(fit) % 2001) / 1000 - 1);
}

void fit_begin(struct fit *fit, const struct sample *samples, size_t count)
{
    *fit = (struct fit){.inputs = samples[0].features.count};
    for (int i = 0; i < fit->inputs; i++) {
        double sum = 0, squares = 0;
        for (size_t n = 0; n < count; n++) {
            double input = samples[n].features.inputs[i];
            sum += input / (double)count;
            squares += input * input / (double)count;
        }
        fit->means[i] = (float)sum;
        fit->scales[i] = (float)(1 / fmax(sqrt(fmax(squares - sum * sum, 0)), 0.3));
        for (int unit = 1; unit < NEURAL_NET_UNITS; unit++)
            fit->network.weights[i].each[unit] = random_within(fit, 0.12F);
    }
    fit->network.outputs.each[0] = 1;
}

static float activation(int unit, float sum)
{
    return unit == 0 || sum > 0 ? sum : 0;
}

/* The slope of half the squared error, against the network's output. */
static float error_slope(const struct sample *sample, float output)
{
    const struct features *features = &sample->features;
    double score = (features->score + OUTPUT_SCALE * (double)output) / OUTLOOK_SPREAD;
    double root = sqrt(score * score + 1), open = (1 - features->win) * (1 - features->loss);
    double outlook = features->win - (1 - features->win) * features->loss + open * score / root;
    return (float)((outlook - sample->target) * open / (root * root * root));
}

static void add_gradient(const struct fit *fit, const struct sample *sample, struct neural_net *gradient)
{
    const struct neural_net *network = &fit->network;
    float inputs[NEURAL_NET_INPUTS], output = 0;
    union units sums = network->biases, slopes;
    for (int i = 0; i < fit->inputs; i++) {
        inputs[i] = ((float)sample->features.inputs[i] - fit->means[i]) * fit->scales[i];
#pragma GCC unroll 4
        for (int group = 0; group < NEURAL_NET_GROUPS; group++)
            sums.groups[group] += inputs[i] * network->weights[i].groups[group];
    }
    for (int unit = 0; unit < NEURAL_NET_UNITS; unit++)
        output += activation(unit, sums.each[unit]) * network->outputs.each[unit];
    float slope = error_slope(sample, output);
    for (int unit = 0; unit < NEURAL_NET_UNITS; unit++) {
        float active = activation(unit, sums.each[unit]);
        slopes.each[unit] = unit == 0 || active > 0 ? slope * network->outputs.each[unit] : 0;
        gradient->outputs.each[unit] += slope * active;
        gradient->biases.each[unit] += slopes.each[unit];
    }
    for (int i = 0; i < fit->inputs; i++)
#pragma GCC unroll 4
        for (int group = 0; group < NEURAL_NET_GROUPS; group++)
            gradient->weights[i].groups[group] += inputs[i] * slopes.groups[group];
}

static void descend(union units *weights, union units *momentum, union units *variance,
                    const union units *gradient, float rate)
{
    for (int unit = 0; unit < NEURAL_NET_UNITS; unit++) {
        /* The small constant keeps an idle weight's averages out of the slow, denormal numbers. */
        float slope = gradient->each[unit] + 1e-12F;
        momentum->each[unit] += 0.1F * (slope - momentum->each[unit]);
        variance->each[unit] += 0.005F * (slope * slope - variance->each[unit]);
        weights->each[unit] -= rate * (momentum->each[unit] / (sqrtf(variance->each[unit]) + 1e-6F) +
                                       decay * weights->each[unit]);
    }
}

void fit_learn(struct fit *fit, const struct sample *samples, size_t count, size_t draws, float rate)
{
    struct neural_net *network = &fit->network, *momentum = &fit->momentum, *variance = &fit->variance;
    for (size_t drawn = 0; drawn < draws; drawn += BATCH) {
        struct neural_net gradient = {0};
        for (int n = 0; n < BATCH; n++)
            add_gradient(fit, &samples[next_random(fit) % count], &gradient);
        float now = rate * (1 - (float)drawn / (float)draws);
        descend(&network->biases, &momentum->biases, &variance->biases, &gradient.biases, now);
        descend(&network->outputs, &momentum->outputs, &variance->outputs, &gradient.outputs, now);
        for (int i = 0; i < fit->inputs; i++)
            descend(&network->weights[i], &momentum->weights[i], &variance->weights[i], &gradient.weights[i],
                    now);
    }
}

void fit_export(const struct fit *fit, struct neural_net *network)
{
    *network = fit->network;
    for (int unit = 0; unit < NEURAL_NET_UNITS; unit++) {
        network->outputs.each[unit] *= OUTPUT_SCALE;
        for (int i = 0; i < fit->inputs; i++) {
            network->weights[i].each[unit] *= fit->scales[i];
            network->biases.each[unit] -= network->weights[i].each[unit] * fit->means[i];
        }
    }
}
