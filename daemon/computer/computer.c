#include "daemon/computer/computer.h"

#include <limits.h>
#include <stdlib.h>

#include "common/memory.h"
#include "rules/evaluation/evaluation.h"

static int score_for(const struct scales *scales, const struct game_state *state, int player)
{
    struct game_result result = game_result(state);
    if (result.reason) return !result.winner ? 0 : result.winner == player ? SCORE_MAX : -SCORE_MAX;
    int score = state->variant->evaluation->score(scales, state);
    return game_player(state) == player ? score : -score;
}

static struct step best_step(const struct scales *scales, const struct game_state *state, int noise,
                             uint64_t *seed, int *best)
{
    size_t count;
    struct step *steps = game_all_steps(state, &count), chosen = steps[0];
    *best = INT_MIN;
    for (size_t i = 0; i < count; i++) {
        struct game_state after = *state;
        game_step_unchecked(&after, steps[i], NULL, NULL);
        *seed = *seed * UINT64_C(6364136223846793005) + 1;
        int score = score_for(scales, &after, game_player(state)) + (int)(*seed >> 33) % noise;
        if (score > *best) *best = score, chosen = steps[i];
    }
    free(steps);
    return chosen;
}

void computer_choose(const struct game_state *state, const struct repetitions *repetitions, int level,
                     uint64_t seed, const atomic_bool *abandoned, struct chosen_turn *turn)
{
    (void)repetitions, (void)abandoned;
    struct scales *scales = allocate(1, sizeof *scales);
    state->variant->evaluation->prepare(scales, state);
    struct game_state now = *state;
    turn->count = 0;
    do {
        turn->steps[turn->count] = best_step(scales, &now, level == 1 ? 400 : 10, &seed, &turn->score);
        game_step_unchecked(&now, turn->steps[turn->count++], NULL, NULL);
    } while (game_mid_turn(&now));
    free(scales);
}

bool computer_accepts_draw(const struct game_state *state, int player)
{
    struct scales *scales = allocate(1, sizeof *scales);
    state->variant->evaluation->prepare(scales, state);
    int score = score_for(scales, state, player);
    free(scales);
    return state->variant->allows_draws && score < -150;
}
