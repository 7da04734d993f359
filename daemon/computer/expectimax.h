/* Looks ahead in a game with dice: the average over all rolls of the best of a few turns. */
#pragma once

#include "daemon/computer/search.h"

/* The outlook for `player`, so many turns on. It means nothing if the budget is spent by the end. */
double expectimax(struct search *search, const struct game_state *state, int player, int turns);
