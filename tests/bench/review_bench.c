/*
 * How long a review takes, and whether it is right.
 *
 *     review_bench [speed|luck|stockfish [GAME]]
 *
 * With FULL=1 in the environment it plays every game behind the manual's figures; otherwise the first tenth.
 */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "daemon/review/summary.h"
#include "rules/evaluation/evaluation.h"
#include "tests/support/reviewed_game.h"
#include "tests/support/stockfish.h"
#include "tests/support/tally.h"

enum { TIMED_TURNS = 60, MOST_SECONDS = 30, QUICK_PART = 10, FIRST_SEED = 7000000 };
enum { LUCK_GAMES = 200, FAVOURED_GAMES = 20, LUCK_EFFORT = 2 };
enum { STOCKFISH_GAMES = 50, STOCKFISH_TURNS = 60, STOCKFISH_EFFORT = 25, STOCKFISH_NODES = 100000 };

static struct turn_review turns[GAME_TURN_LIMIT];

static int size_of(int full)
{
    return getenv("FULL") ? full : full / QUICK_PART;
}

/* A short game is followed by another, until there have been enough turns. */
static bool measure_speed(const struct variant *variant)
{
    struct trial trial = {variant, FIRST_SEED, {2, 2}, .effort = REVIEW_EFFORT, .most_turns = TIMED_TURNS};
    struct game_state last;
    double began = cpu_seconds();
    for (; trial.most_turns > 0; trial.seed++)
        trial.most_turns -= (int)play_and_review(trial, turns, &last);
    double taken = cpu_seconds() - began;
    printf("%-13s %d turns in %.1f CPU seconds; the target is %d\n", variant->name, TIMED_TURNS, taken,
           MOST_SECONDS);
    return taken <= MOST_SECONDS;
}

struct mean {
    double count, sum, squares;
};

static void mean_add(struct mean *mean, double value)
{
    mean->count++;
    mean->sum += value;
    mean->squares += value * value;
}

/* In points, with a 95% interval. Returns how many standard errors it is above zero. */
static double print_mean(const char *label, struct mean mean)
{
    double middle = mean.sum / mean.count;
    double error = sqrt((mean.squares / mean.count - middle * middle) / (mean.count - 1));
    printf("  %s %.2f ± %.2f", label, 100 * middle, 196 * error);
    return middle / error;
}

static double luck_lead(const struct review_summary *summary, int player)
{
    return summary->players[player - 1].luck - summary->players[2 - player].luck;
}

/* Level 1 plays level 2. The limits are wide, so that chance alone seldom fails it. */
static bool measure_luck(const struct variant *variant)
{
    struct mean luck = {0}, errors[2] = {0}, favoured = {0};
    struct game_state last;
    int named = 0;
    for (int game = 0; game < size_of(LUCK_GAMES); game++) {
        struct trial trial = {
            variant,        (uint64_t)(FIRST_SEED + game), {1 + game % 2, 2 - game % 2}, 0, LUCK_EFFORT,
            GAME_TURN_LIMIT};
        struct review_summary summary = review_summarise(turns, play_and_review(trial, turns, &last));
        mean_add(&luck, luck_lead(&summary, 1));
        for (int i = 0; i < 2; i++)
            mean_add(&errors[trial.levels[i] - 1],
                     summary.players[i].error / larger(summary.players[i].turns, 1));
    }
    for (int game = 0; game < FAVOURED_GAMES; game++) {
        struct trial trial = {
            variant, (uint64_t)(2 * FIRST_SEED + game), {2, 2}, 1 + game % 2, LUCK_EFFORT, GAME_TURN_LIMIT};
        struct review_summary summary = review_summarise(turns, play_and_review(trial, turns, &last));
        mean_add(&favoured, luck_lead(&summary, trial.favoured));
        named += summary.luckier == trial.favoured;
    }
    printf("%-13s %.0f games:", variant->name, luck.count);
    bool met = fabs(print_mean("player 1's luck", luck)) < 3.5;
    print_mean("error a turn, level 1", errors[0]);
    print_mean("level 2", errors[1]);
    met &= print_mean("favoured side's luck", favoured) > 0;
    printf(", named luckier in %d of %d\n", named, FAVOURED_GAMES);
    return met && errors[0].sum > errors[1].sum;
}

/* On the scale that lichess uses for Stockfish's scores. */
static double stockfish_chance(struct stockfish *engine, const struct game_state *state,
                               const struct step *only)
{
    return 1 / (1 + exp(-0.00368208 * stockfish_score(engine, state, only, STOCKFISH_NODES)));
}

static void print_share(const char *label, const struct tally *tally)
{
    struct interval share = tally_score(tally);
    printf("%s: %.0f of %d, %.0f%% (%.0f to %.0f)\n", label, tally->points, tally->games, 100 * share.mean,
           100 * share.low, 100 * share.high);
}

static bool measure_agreement(void)
{
    struct stockfish engine;
    struct tally blunders = {0}, mistakes = {0};
    struct game_state last;
    if (!stockfish_open(&engine, 0)) return puts("FAILED: stockfish is not installed"), false;
    for (int game = 0; game < size_of(STOCKFISH_GAMES); game++) {
        struct trial trial = {
            variant_plain_chess(), (uint64_t)(FIRST_SEED + game), {2, 2}, 0, STOCKFISH_EFFORT,
            STOCKFISH_TURNS};
        struct review_summary summary = review_summarise(turns, play_and_review(trial, turns, &last));
        for (size_t i = 0; i < summary.moment_count; i++) {
            const struct turn_review *turn = summary.moments[i];
            if (chance_points(turn->error) < BLUNDER_POINTS) continue;
            int lost = chance_points(stockfish_chance(&engine, &turn->position, NULL) -
                                     stockfish_chance(&engine, &turn->position, turn->played.steps));
            tally_add(&blunders, lost >= BLUNDER_POINTS, 0);
            tally_add(&mistakes, lost >= MISTAKE_POINTS, 0);
        }
    }
    stockfish_close(&engine);
    print_share("Named blunders that are blunders to Stockfish too (the target is 80%)", &blunders);
    print_share("That are mistakes or worse", &mistakes);
    return tally_score(&blunders).high >= 0.8;
}

int main(int count, char **arguments)
{
    const char *part = count > 1 ? arguments[1] : NULL;
    bool met = true;
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (size_t i = 0; i < variant_count(); i++) {
        const struct variant *variant = variant_at(i);
        if (count > 2 && strcmp(arguments[2], variant->name) != 0) continue;
        if (!part || !strcmp(part, "speed")) met &= measure_speed(variant);
        if (variant->dice && (!part || !strcmp(part, "luck"))) met &= measure_luck(variant);
    }
    if (!part || !strcmp(part, "stockfish")) met &= measure_agreement();
    return met ? EXIT_SUCCESS : EXIT_FAILURE;
}
