/*
 * The computer opponent. It is given a position and nothing else: this folder depends on rules/ and common/
 * alone, so it cannot reach the dice. It keeps no state, and any thread may call it.
 */
#pragma once

#include <stdatomic.h>

#include "rules/game.h"

enum { COMPUTER_LEVELS = 5, COMPUTER_USUAL_LEVEL = 3, COMPUTER_MOST_STEPS = 16 };

struct chosen_turn {
    struct step steps[COMPUTER_MOST_STEPS];
    size_t count;
    int score; /* for the mover, in hundredths of a pawn */
};

/*
 * The game needs a step (possibly in mid-turn). Gives the steps that finish the turn. The same arguments give
 * the same turn. `level` is from 1 to COMPUTER_LEVELS. `repetitions` and `abandoned` may be NULL; once
 * `abandoned` is set, the call soon returns with a turn that is legal but may be poor. There are no steps
 * only if there is no legal one, which takes a house ability.
 */
void computer_choose(const struct game_state *state, const struct repetitions *repetitions, int level,
                     uint64_t seed, const atomic_bool *abandoned, struct chosen_turn *turn);

/* Quick enough for the host thread (about a millisecond). `player` is the computer. */
bool computer_accepts_draw(const struct game_state *state, int player);
