/* Chooses a turn in a game with dice. */
#pragma once

#include "daemon/computer/judgement.h"
#include "daemon/computer/search.h"

void choose_with_dice(struct search *search, const struct game_state *state, struct chosen_turn *chosen);
void judge_with_dice(struct search *search, const struct game_state *state, const struct chosen_turn *played,
                     struct judgement *judgement);
