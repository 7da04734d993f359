/* Chooses a turn in a game with dice. */
#pragma once

#include "daemon/computer/search.h"

void choose_with_dice(struct search *search, const struct game_state *state, struct chosen_turn *chosen);
