/* The five levels, and thinking at any level that these figures can describe. */
#pragma once

#include "daemon/computer/computer.h"

struct level {
    int effort; /* the most that a turn may cost, in units of about a millisecond */
    int turns;  /* how far it may look, its own turn included */
    int noise; /* the most by which it misjudges a step, in hundredths of a pawn, before the game scales it */
    int careless_percent; /* in how many turns of a hundred it is careless */
    bool careless;        /* it overlooks recaptures, and wins that take several steps */
};

/* A number out of range gives the nearest level. */
const struct level *level_numbered(int number);

/* As computer_choose. */
void level_choose(const struct game_state *state, const struct repetitions *repetitions,
                  const struct level *level, uint64_t seed, const atomic_bool *abandoned,
                  struct chosen_turn *turn);
