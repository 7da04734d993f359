/* Debian's Stockfish as a duellist in standard chess. Each function aborts if the engine fails. */
#pragma once

#include <stdio.h>
#include <sys/types.h>

#include "tests/support/duel.h"

struct stockfish {
    pid_t process;
    FILE *commands, *answers;
};

/* False if it is not installed. An `elo` of 0 is full strength. */
bool stockfish_open(struct stockfish *engine, int elo);
void stockfish_close(struct stockfish *engine);

/* For a duellist's `choose`, with the engine as its context. */
void stockfish_choose(void *context, const struct duel *duel, struct chosen_turn *turn);

/* In hundredths of a pawn, for the player to act. `only`, unless NULL, is the move that they must make. */
int stockfish_score(struct stockfish *engine, const struct game_state *state, const struct step *only,
                    int nodes);
