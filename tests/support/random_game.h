/* Seeded random games, recorded as the host records them. */
#pragma once

#include "daemon/record/record.h"

struct random_game {
    struct key_generation keys;
    struct buffer record; /* without its closing signature */
    struct game_state state;
    struct repetitions repetitions;
    struct army *armies[2]; /* White's and Black's */
    int turns_standing;

    uint64_t random;
    struct link links[CHAIN_LENGTH + 1];
    unsigned rolls;
    char message[48];
};

/* Plays until the rules end the game, or player 2 resigns after `most_turns`. Games without dice have
 * takebacks, and in games with an odd seed seat b is the computer. */
struct random_game *random_game_play(const struct variant *variant, uint64_t seed, int most_turns);
void random_game_free(struct random_game *game);

unsigned random_game_below(struct random_game *game, size_t bound);
