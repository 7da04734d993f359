/* Who plays whom among the players who are waiting in an arena. */
#pragma once

#include "daemon/tournament/format.h"

/* False if no two of them may meet. */
bool pair_waiting_players(const struct tournament_state *state, struct fixtures *pairings);
