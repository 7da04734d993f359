/* A Swiss with seeded results, forfeits, requested byes, late entries and withdrawals. */
#pragma once

#include <stdint.h>

#include "daemon/tournament/crosstable.h"

struct simulated_swiss {
    struct crosstable table;
    struct board_pair *boards; /* room for one round */
    int board_count;
    uint64_t random;
    int upsets; /* the chance in 100 of each kind of unplayed round */
};

struct simulated_swiss simulated_swiss_make(int players, int rounds, int upsets, uint64_t seed);
void simulated_swiss_free(struct simulated_swiss *swiss);
/* Enters results for `boards` as the next round. */
void simulated_swiss_play(struct simulated_swiss *swiss);

/* From 0 to `bound` - 1. */
int simulated_draw(uint64_t *random, int bound);
