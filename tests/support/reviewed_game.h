/* A seeded game between two of the computer's levels, reviewed as it is played. */
#pragma once

#include "daemon/review/review.h"

struct trial {
    const struct variant *variant;
    uint64_t seed;
    int levels[2];
    int favoured; /* optional: the player who gets the best of three rolls, each time */
    int effort, most_turns;
};

/* `turns` needs room for `most_turns`. Returns how many there were; `last` is the position after them. */
size_t play_and_review(struct trial trial, struct turn_review *turns, struct game_state *last);
