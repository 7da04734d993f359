/* Pausing one game, resuming it, or adding time. That is for its tournament's arbiters, and goes in its
 * record; in any other game it is for moderators. */
#pragma once

#include "daemon/host/games/loaded_game.h"
#include "daemon/host/result.h"

struct clock_order {
    enum clock_change { CLOCK_PAUSE, CLOCK_RESUME, CLOCK_ADD_TIME } change;
    int64_t amount;
    const char *person; /* who gets the time, or NULL for every clock that there is */
    const char *reason; /* optional */
};

struct host_result host_change_clocks(struct host *host, struct loaded_game *loaded,
                                      const struct actor *actor, struct clock_order order);
