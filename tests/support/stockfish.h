/* Debian's Stockfish as a duellist in standard chess. Each function aborts if the engine fails. */
#pragma once

#include <stdio.h>
#include <sys/types.h>

#include "tests/support/duel.h"

struct stockfish {
    pid_t process;
    FILE *commands, *answers;
};

/* False if it is not installed. */
bool stockfish_open(struct stockfish *engine, int elo);
void stockfish_close(struct stockfish *engine);

/* For a duellist's `choose`, with the engine as its context. */
void stockfish_choose(void *context, const struct duel *duel, struct chosen_turn *turn);
