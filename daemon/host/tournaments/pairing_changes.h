/* What people may change about who meets whom, in a format that pairs freely. */
#pragma once

#include "daemon/host/tournaments/arbiters.h"

/* A player's half-point bye. `round` is 0 for the next to be paired, or when cancelling, the next bye. */
struct host_result host_ask_bye(struct loaded_tournament *tournament, const struct actor *actor, int round);
struct host_result host_cancel_bye(struct loaded_tournament *tournament, const struct actor *actor,
                                   int round);

struct two_players {
    struct person one, other;
    const char *reason; /* optional */
};

/* They change places in a round that is held for review. */
struct host_result host_swap_players(struct loaded_tournament *tournament, const struct actor *actor,
                                     struct two_players two);
/* For the rounds still to be paired. */
struct host_result host_keep_apart(struct loaded_tournament *tournament, const struct actor *actor,
                                   struct two_players two);
struct host_result host_let_meet(struct loaded_tournament *tournament, const struct actor *actor,
                                 struct two_players two);
