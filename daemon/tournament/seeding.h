/* Start ranks: by falling rating, and among equal ratings by the first lot. */
#pragma once

#include "daemon/tournament/state.h"

/* Sets the initial colour, and the digest that orders equal ratings. */
void seeding_take_lot(struct tournament_state *state, const struct roll *lot, const char *spelled_seed);

/* Both arrays count from 1, and map NOBODY to itself. */
struct seeding {
    int *entrant_at; /* by start rank */
    int *rank_of;    /* by entrant */
};

struct seeding seeding_of(const struct tournament_state *state);
