/* What the computer thinks of a position and of a turn that was played there, with no misjudgement. */
#pragma once

#include "daemon/computer/levels.h"

/* Outlooks are the mover's. */
struct judgement {
    struct chosen_turn best;
    double outlook;        /* of the best turn */
    double played_outlook; /* searched as deeply as the best, so it may come out higher */
};

/* As level_choose. `played` is a whole legal turn, or NULL. Judging it may take half as long again. */
void level_judge(const struct game_state *state, const struct repetitions *repetitions,
                 const struct level *level, const struct chosen_turn *played, const atomic_bool *abandoned,
                 struct judgement *judgement);

/* The outlook for `player` where no step is needed: before a roll, or once the game is over. */
double outlook_before_roll(const struct game_state *state, int player, int turns);
