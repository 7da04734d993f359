#include "tests/support/reviewed_game.h"

#include "daemon/computer/search.h"
#include "tests/support/duel.h"

enum { FAVOURED_ROLLS = 3 };

static void choose_roll(struct trial *trial, const struct game_state *state, uint8_t dice[2])
{
    int player = game_player(state), rolls = player == trial->favoured ? FAVOURED_ROLLS : 1;
    double best = -1;
    for (int i = 0; i < rolls; i++) {
        trial->seed = scramble(trial->seed);
        uint8_t first = (uint8_t)(1 + trial->seed % 6);
        uint8_t second = state->variant->dice == 2 ? (uint8_t)(1 + trial->seed / 6 % 6) : 0;
        struct game_state rolled = *state;
        game_roll(&rolled, first, second, NULL, NULL);
        double chance = rolls > 1 ? review_chance(&rolled, player, 1) : 0;
        if (chance > best) best = chance, dice[0] = first, dice[1] = second;
    }
}

size_t play_and_review(struct trial trial, struct turn_review *turns, struct game_state *last)
{
    static struct duel duel;
    static struct repetitions earlier;
    duel.seed = trial.seed;
    duel_start(&duel, trial.variant, NULL);
    struct game_state *state = &duel.state;
    size_t count = 0;
    while (game_needs(state) != NEEDS_NOTHING && (int)count < trial.most_turns) {
        struct game_state before = *state;
        struct chosen_turn chosen = {0};
        earlier = duel.repetitions;
        struct played_turn turn = {.before = &before, .repetitions = &earlier, .steps = chosen.steps};
        if (game_needs(state) == NEEDS_ROLL) {
            choose_roll(&trial, state, turn.dice);
            game_roll(state, turn.dice[0], turn.dice[1], &duel.repetitions, NULL);
        }
        if (game_needs(state) == NEEDS_STEP && state->turns == before.turns)
            computer_choose(state, &duel.repetitions, trial.levels[game_player(state) - 1], duel.seed, NULL,
                            &chosen);
        for (; turn.step_count < chosen.count; turn.step_count++)
            game_step_unchecked(state, chosen.steps[turn.step_count], &duel.repetitions, NULL);
        review_turn(&turn, trial.effort, NULL, &turns[count++]);
    }
    *last = *state;
    return count;
}
