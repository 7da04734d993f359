/*
 * Temporal-difference learning. A position's target is the mean over all rolls of the best turn, plus a part
 * of the surprise in the next position's target. So a target looks many turns ahead, yet holds no luck.
 */
#include "tests/tuner/samples.h"

#include <stdlib.h>

#include "common/memory.h"
#include "daemon/computer/expectimax.h"
#include "daemon/computer/turn_list.h"

/* Some steps are random, since a search has to judge bad positions too. */
enum { RANDOM_STEP_PERCENT = 6, LONGEST_GAME = 240, MOST_VISITS = LONGEST_GAME * COMPUTER_MOST_STEPS };

/* The part of each surprise that is passed back: TD's lambda. */
static const double carried = 0.85;

/* Outlooks are player 1's. */
struct visit {
    struct features features;
    int player;
    double outlook, searched;
    bool mid_turn, then_random;
};

struct self_play {
    struct search *search;
    struct game_state state;
    uint64_t random;
    size_t count;
    struct visit visits[MOST_VISITS];
};

static int below(struct self_play *game, size_t bound)
{
    game->random = scramble(game->random);
    return (int)(game->random % bound);
}

static void visit(struct self_play *game, double searched)
{
    struct visit *visit = &game->visits[game->count++];
    *visit = (struct visit){.player = game_player(&game->state),
                            .outlook = search_outlook(game->search, &game->state, 1),
                            .searched = searched,
                            .mid_turn = game_mid_turn(&game->state)};
    game->search->evaluation->describe(&game->search->tables, &game->state, &visit->features);
}

static void play_step(struct self_play *game)
{
    struct game_state *state = &game->state;
    struct turn best;
    struct listing listing = {.start = game->random, .width = 1, .limit = INT64_MAX};
    turns_list(game->search, state, listing, &(struct shortlist){&best, 0, 1});
    if (game_mid_turn(state) && !game->search->evaluation->scores_ignore_roll)
        visit(game, game_player(state) == 1 ? best.outlook : -best.outlook);
    if (below(game, 100) < RANDOM_STEP_PERCENT) {
        size_t count;
        struct step *steps = game_all_steps(state, &count);
        best.steps[0] = steps[below(game, count)];
        free(steps);
        game->visits[game->count - 1].then_random = true;
    }
    game_step_unchecked(state, best.steps[0], NULL, NULL);
}

static void play_turn(struct self_play *game)
{
    struct game_state *state = &game->state;
    int turns = state->turns;
    visit(game, expectimax(game->search, state, 1, 1));
    if (game_needs(state) == NEEDS_ROLL) {
        int first = 1 + below(game, 6), second = state->variant->dice == 2 ? 1 + below(game, 6) : 0;
        game_roll(state, first, second, NULL, NULL);
    }
    while (game_needs(state) == NEEDS_STEP && state->turns == turns)
        play_step(game);
}

/* From the end of the game backwards. Returns how many samples it wrote. */
static size_t write_samples(const struct self_play *game, struct sample *samples, size_t room)
{
    double surprise = 0;
    size_t written = 0;
    for (size_t i = game->count; i-- > 0 && written < room;) {
        const struct visit *visit = &game->visits[i];
        if (visit->then_random) surprise = 0;
        double target = visit->searched + carried * surprise;
        if (!visit->mid_turn) surprise = target - visit->outlook;
        samples[written++] = (struct sample){visit->features, (float)(visit->player == 1 ? target : -target)};
    }
    return written;
}

void samples_collect(struct sample *samples, size_t count, const struct variant *variant,
                     const struct neural_net *network, uint64_t *seed)
{
    static const struct level level = {.effort = 32, .turns = 1};
    struct self_play *game = allocate(1, sizeof *game);
    for (size_t done = 0; done < count;) {
        game_start(&game->state, variant, NULL, NULL);
        game->random = scramble(++*seed);
        game->count = 0;
        game->search = search_begin(&game->state, &level, 0);
        game->search->tables.network = network;
        game->search->budget = INT64_MAX;
        while (game_needs(&game->state) != NEEDS_NOTHING && game->state.turns < LONGEST_GAME)
            play_turn(game);
        search_end(game->search);
        done += write_samples(game, samples + done, count - done);
    }
    free(game);
}
