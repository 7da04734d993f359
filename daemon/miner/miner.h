/* Finds puzzles in games that the computer plays against itself. The computer supplies positions and nothing
 * else: what makes one a puzzle is proved from the rules. */
#pragma once

#include "common/buffer.h"
#include "rules/variants.h"

enum { MINER_KINDS = 7, MINER_LENGTHS = 3 };

/* Begin with a variant and a seed, and the rest zero. The same seed gives the same puzzles. */
struct miner {
    const struct variant *variant;
    uint64_t seed;
    int games;
    int found[MINER_KINDS][MINER_LENGTHS]; /* by goal, and by the steps in the solution */
};

/* Plays one game, and adds a line for each of its puzzles, up to `most`. Returns how many. */
int mine_game(struct miner *miner, int most, struct buffer *lines);
