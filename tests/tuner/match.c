/*
 * This computer against that of an earlier commit, at equal CPU time, both with no misjudgement.
 *
 *     match LIBRARY GAME GAMES EFFORT FIRST_SEED
 *
 * LIBRARY is the earlier rules/ and daemon/computer/, as `make match` builds it. It follows each game with
 * its own rules, and thinks with EFFORT. This one's effort rises and falls to keep its total time level with
 * that.
 */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#include "daemon/computer/search.h"
#include "tests/support/duel.h"
#include "tests/support/tally.h"

/* A surplus or deficit of time is made up over about this many turns. */
enum { TURNS_TO_EVEN_OUT = 50, FAR = 32 };

struct player {
    double seconds;
    int turns;
};

struct match {
    int effort;
    struct player current, earlier;
    double luck; /* player 1's, in this game */

    /* The earlier commit's functions. Its state and repetitions are opaque here. */
    const void *(*find)(const char *name);
    const char *(*start)(void *state, const void *variant, const void *setup, void *repetitions);
    bool (*roll)(void *state, int first, int second, void *repetitions, void *events);
    bool (*step)(void *state, struct step step, void *repetitions, void *events, void *refusal);
    void (*choose)(const void *state, const void *repetitions, const struct level *level, uint64_t seed,
                   const atomic_bool *abandoned, struct chosen_turn *turn);
    uint64_t state[256], repetitions[2 * GAME_TURN_LIMIT];
};

static void require(bool condition, const char *fault)
{
    if (condition) return;
    fprintf(stderr, "match: %s\n", fault);
    exit(EXIT_FAILURE);
}

static void load(struct match *match, const char *path)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    require(library, dlerror());
    *(void **)&match->find = dlsym(library, "variant_find");
    *(void **)&match->start = dlsym(library, "game_start");
    *(void **)&match->roll = dlsym(library, "game_roll");
    *(void **)&match->step = dlsym(library, "game_step");
    *(void **)&match->choose = dlsym(library, "level_choose");
    require(match->find && match->start && match->roll && match->step && match->choose,
            "a function is missing");
}

static void on_roll(void *context, const struct game_state *state, int first, int second)
{
    struct match *match = context;
    match->luck += luck_of_roll(state, first, second);
    require(match->roll(match->state, first, second, match->repetitions, NULL), "the rules differ on a roll");
}

static void finish_turn(struct match *match, struct player *player, double began,
                        const struct chosen_turn *turn)
{
    player->seconds += cpu_seconds() - began;
    player->turns++;
    for (size_t i = 0; i < turn->count; i++)
        require(match->step(match->state, turn->steps[i], match->repetitions, NULL, NULL),
                "the rules differ on a step");
}

static void choose_earlier(void *context, const struct duel *duel, struct chosen_turn *turn)
{
    struct match *match = context;
    double began = cpu_seconds();
    match->choose(match->state, match->repetitions, &(struct level){.effort = match->effort, .turns = FAR},
                  duel->seed, NULL, turn);
    finish_turn(match, &match->earlier, began, turn);
}

static double mean_seconds(const struct player *player)
{
    return player->turns ? player->seconds / player->turns : 1e-3;
}

static void choose_current(void *context, const struct duel *duel, struct chosen_turn *turn)
{
    struct match *match = context;
    double turns_saved = match->current.turns - match->current.seconds / mean_seconds(&match->earlier);
    int effort = larger(1, (int)lround(match->effort * fmin(4, 1 + turns_saved / TURNS_TO_EVEN_OUT)));
    double began = cpu_seconds();
    level_choose(&duel->state, &duel->repetitions, &(struct level){.effort = effort, .turns = FAR},
                 duel->seed, NULL, turn);
    finish_turn(match, &match->current, began, turn);
}

static void play(struct match *match, const struct variant *variant, uint64_t seed, struct tally *tally)
{
    static struct duel duel;
    struct duellist current = {.choose = choose_current, .context = match};
    struct duellist earlier = {.choose = choose_earlier, .context = match};
    int player = 1 + tally->games % 2;
    duel = (struct duel){.seed = seed, .on_roll = on_roll, .context = match};
    duel.players[player - 1] = &current;
    duel.players[2 - player] = &earlier;
    duel_start(&duel, variant, &(struct game_setup){.edition = EDITION_FIRST});
    require(!match->start(match->state, match->find(variant->name), NULL, match->repetitions),
            "no game starts");
    match->luck = 0;
    duel_play(&duel, GAME_TURN_LIMIT);
    int winner = game_result(&duel.state).winner;
    tally_add(tally, !winner ? 0.5 : winner == player, player == 1 ? match->luck : -match->luck);
}

int main(int count, char **arguments)
{
    static struct match match;
    require(count == 6, "usage: match LIBRARY GAME GAMES EFFORT FIRST_SEED");
    const struct variant *variant = variant_find(arguments[2]);
    long games = strtol(arguments[3], NULL, 10);
    match.effort = (int)strtol(arguments[4], NULL, 10);
    require(variant && variant->dice && games >= 2 && match.effort >= 1,
            "it takes a game with dice, 2 games and 1 of effort");
    load(&match, arguments[1]);
    struct tally tally = {0};
    while (tally.games < games)
        play(&match, variant, (uint64_t)strtoll(arguments[5], NULL, 10) + (uint64_t)tally.games, &tally);
    struct interval score = tally_score(&tally), fair = tally_fair_score(&tally);
    printf("%s: %d games, %d drawn. Score %.1f%% (%.1f to %.1f); less luck, %.1f%% (%.1f to %.1f). "
           "CPU ms a turn: %.2f, against %.2f.\n",
           variant->name, tally.games, tally.draws, 100 * score.mean, 100 * score.low, 100 * score.high,
           100 * fair.mean, 100 * fair.low, 100 * fair.high, 1000 * mean_seconds(&match.current),
           1000 * mean_seconds(&match.earlier));
    return EXIT_SUCCESS;
}
