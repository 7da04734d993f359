/* Who plays whom among the players who are waiting in an arena. */
#pragma once

#include "daemon/tournament/format.h"

/* False if no two of them may meet. */
bool arena_pair_waiting(const struct tournament_state *state, struct fixtures *pairings);
