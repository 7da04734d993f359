/*
 * Plays a game against itself at level 2, and compares the judge's winning chances with the results.
 *
 *     calibrate GAME GAMES FIRST_SEED
 *
 * It prints five bands under the calibration that is built in, and then the one that fits these games best.
 * So put that in the game's evaluation, and run it again with other seeds.
 */
#include <stdio.h>
#include <stdlib.h>

#include "common/arena.h"
#include "daemon/computer/judgement.h"
#include "rules/evaluation/evaluation.h"
#include "tests/support/duel.h"

enum { LEVEL = 2, BANDS = 5, EFFORT = 3, FAR = 32, STRIDE_WITH_DICE = 3, STRIDE_WITHOUT = 9 };

/* Both are player 1's. */
struct forecast {
    double outlook, points;
    long game;
};

struct forecasts {
    struct forecast *items;
    size_t count;
    struct arena arena;
};

static double outlook_of(const struct duel *duel)
{
    const struct game_state *state = &duel->state;
    if (state->variant->dice) return outlook_before_roll(state, 1, 1);
    struct judgement judgement;
    level_judge(state, &duel->repetitions, &(struct level){.effort = EFFORT, .turns = FAR}, NULL, NULL,
                &judgement);
    return game_player(state) == 1 ? judgement.outlook : -judgement.outlook;
}

static void play(struct forecasts *forecasts, const struct variant *variant, long game, uint64_t seed)
{
    static struct duel duel;
    struct duellist computer = {.level = LEVEL};
    duel = (struct duel){.players = {&computer, &computer}, .seed = seed};
    duel_start(&duel, variant, NULL);
    size_t first = forecasts->count;
    int stride = variant->dice ? STRIDE_WITH_DICE : STRIDE_WITHOUT;
    for (int turns = (int)(game % stride);; turns += stride) {
        duel_play(&duel, turns);
        if (game_needs(&duel.state) == NEEDS_NOTHING) break;
        forecasts->items =
            arena_make_room(&forecasts->arena, forecasts->items, forecasts->count, sizeof *forecasts->items);
        forecasts->items[forecasts->count++] = (struct forecast){.outlook = outlook_of(&duel), .game = game};
    }
    int winner = game_result(&duel.state).winner;
    for (size_t i = first; i < forecasts->count; i++)
        forecasts->items[i].points = !winner ? 0.5 : winner == 1;
}

/* The positions of one game share a result, so the interval takes each game as one sample. */
static void print_band(const struct forecasts *forecasts, struct calibration calibration, int band)
{
    double count = 0, predicted = 0, scored = 0, squares = 0, in_game = 0;
    for (size_t i = 0; i < forecasts->count; i++) {
        const struct forecast *it = &forecasts->items[i];
        double chance = chance_of_outlook(calibration, it->outlook);
        if (smaller((int)(chance * BANDS), BANDS - 1) == band) {
            count++;
            predicted += chance;
            scored += it->points;
            in_game += it->points - chance;
        }
        if (i + 1 < forecasts->count && it[1].game == it->game) continue;
        squares += in_game * in_game;
        in_game = 0;
    }
    printf("  %3d to %3d%%: %6.0f positions, predicted %4.1f, scored %4.1f (± %.1f)\n", 100 * band / BANDS,
           100 * (band + 1) / BANDS, count, 100 * predicted / count, 100 * scored / count,
           196 * sqrt(squares) / count);
}

static double cross_entropy(const struct forecasts *forecasts, struct calibration calibration)
{
    double sum = 0;
    for (const struct forecast *it = forecasts->items; it < forecasts->items + forecasts->count; it++) {
        double chance = fmax(0.005, fmin(0.995, chance_of_outlook(calibration, it->outlook)));
        sum -= it->points * log(chance) + (1 - it->points) * log(1 - chance);
    }
    return sum;
}

static struct calibration best_fit(const struct forecasts *forecasts)
{
    static const struct calibration ways[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    struct calibration best = {1, 1};
    double least = cross_entropy(forecasts, best);
    for (size_t way = 0, failures = 0; failures < COUNT_OF(ways);) {
        struct calibration next = {best.scale + ways[way].scale / 50, best.power + ways[way].power / 50};
        double entropy = cross_entropy(forecasts, next);
        if (entropy < least) {
            best = next, least = entropy, failures = 0;
        } else {
            way = (way + 1) % COUNT_OF(ways), failures++;
        }
    }
    return best;
}

int main(int count, char **arguments)
{
    const struct variant *variant = count == 4 ? variant_find(arguments[1]) : NULL;
    long games = variant ? strtol(arguments[2], NULL, 10) : 0;
    if (games < 1) {
        fputs("Usage: calibrate GAME GAMES FIRST_SEED\n", stderr);
        return EXIT_FAILURE;
    }
    struct forecasts forecasts = {0};
    for (long game = 0; game < games; game++)
        play(&forecasts, variant, game, (uint64_t)strtoll(arguments[3], NULL, 10) + (uint64_t)game);
    printf("%s, %ld games:\n", variant->name, games);
    for (int band = 0; band < BANDS; band++)
        print_band(&forecasts, variant->evaluation->calibration, band);
    struct calibration fit = best_fit(&forecasts);
    printf("  The best fit: .calibration = {%.2f, %.2f}\n", fit.scale, fit.power);
    arena_free(&forecasts.arena);
    return EXIT_SUCCESS;
}
