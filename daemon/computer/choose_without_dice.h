/* Chooses a move in a game without dice. */
#pragma once

#include "daemon/computer/judgement.h"
#include "daemon/computer/search.h"

void choose_without_dice(struct search *search, const struct game_state *state, struct chosen_turn *chosen);
void judge_without_dice(struct search *search, const struct game_state *state,
                        const struct chosen_turn *played, struct judgement *judgement);
