/*
 * Tunes the network of a game with dice by self-play, from nothing, and prints its weights/GAME.inc.
 *
 *     tune GAME POSITIONS
 *
 * The same arguments give the same weights. Progress goes to the standard error.
 */
#include <stdio.h>
#include <stdlib.h>

#include "common/memory.h"
#include "tests/tuner/fit.h"

/* Each round plays with the latest network, and then learns from the last few rounds' positions. */
enum { ROUNDS = 16, ROUNDS_KEPT = 4, DRAWS_PER_ROUND = 1000000, FEWEST_POSITIONS = 1000 };

/* Matches, calibration and tests use seeds far below these. */
static const uint64_t first_seed = UINT64_C(1) << 40;

static double error_of(const struct neural_net *network, const struct sample *samples, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += pow(outlook_of_score(neural_net_score(network, &samples[i].features)) - samples[i].target, 2);
    return sqrt(sum / (double)count);
}

static void print_units(const char *before, const union units *units)
{
    printf("%s{{", before);
    for (int unit = 0; unit < NEURAL_NET_UNITS; unit++) {
        double weight = units->each[unit];
        printf("%s%#.4gF", unit ? ", " : "", fabs(weight) < 1e-7 ? 0 : weight);
    }
    puts("}},");
}

static void print_network(const struct neural_net *network, int inputs, const char *game, size_t positions)
{
    printf("/* Written by `make tune GAME=%s POSITIONS=%zu`. */\n", game, positions);
    print_units(".biases = ", &network->biases);
    print_units(".outputs = ", &network->outputs);
    puts(".weights = {");
    for (int i = 0; i < inputs; i++)
        print_units("    ", &network->weights[i]);
    puts("},");
}

static void tune(const struct variant *variant, size_t positions)
{
    static struct fit fit;
    static struct neural_net network;
    static const struct neural_net untuned;
    size_t each = positions / ROUNDS;
    struct sample *samples = allocate(ROUNDS_KEPT * each, sizeof *samples);
    uint64_t seed = first_seed;
    for (size_t round = 0; round < ROUNDS; round++) {
        struct sample *fresh = samples + round % ROUNDS_KEPT * each;
        samples_collect(fresh, each, variant, &network, &seed);
        fprintf(stderr,
                "%s, round %zu of %d, %llu games: the error on new positions is %.4f; untuned, %.4f\n",
                variant->name, round + 1, ROUNDS, (unsigned long long)(seed - first_seed),
                error_of(&network, fresh, each), error_of(&untuned, fresh, each));
        if (round == 0) fit_begin(&fit, fresh, each);
        size_t kept = (round < ROUNDS_KEPT ? round + 1 : ROUNDS_KEPT) * each;
        fit_learn(&fit, samples, kept, 8 * kept < DRAWS_PER_ROUND ? 8 * kept : DRAWS_PER_ROUND, 0.004F);
        fit_export(&fit, &network);
    }
    print_network(&network, fit.inputs, variant->name, positions);
    free(samples);
}

int main(int count, char **arguments)
{
    const struct variant *variant = count == 3 ? variant_find(arguments[1]) : NULL;
    long positions = variant ? strtol(arguments[2], NULL, 10) : 0;
    if (!variant || !variant->dice || positions < FEWEST_POSITIONS) {
        fprintf(stderr, "Usage: tune GAME POSITIONS, for a game with dice and %d positions or more.\n",
                FEWEST_POSITIONS);
        return EXIT_FAILURE;
    }
    tune(variant, (size_t)positions);
    return EXIT_SUCCESS;
}
