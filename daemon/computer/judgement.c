#include "daemon/computer/judgement.h"

#include "daemon/computer/choose_with_dice.h"
#include "daemon/computer/choose_without_dice.h"
#include "daemon/computer/expectimax.h"

void level_judge(const struct game_state *state, const struct repetitions *repetitions,
                 const struct level *level, const struct chosen_turn *played, const atomic_bool *abandoned,
                 struct judgement *judgement)
{
    struct search *search = search_begin(state, level, 0);
    search->noise = 0;
    search->repetitions = repetitions;
    search->abandoned = abandoned;
    (state->variant->dice ? judge_with_dice : judge_without_dice)(search, state, played, judgement);
    search_end(search);
}

double outlook_before_roll(const struct game_state *state, int player, int turns)
{
    static const struct level level = {.effort = 8};
    struct search *search = search_begin(state, &level, 0);
    search->budget = INT64_MAX;
    double outlook = expectimax(search, state, player, turns);
    search_end(search);
    return outlook;
}
