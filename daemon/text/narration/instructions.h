/* What the player to act must do, in a game that needs a step. */
#pragma once

#include "daemon/text/narration/narration.h"

/* Whole sentences, of which the first has no capital, so that it can follow a roll. */
const char *instruction_words(struct arena *arena, const struct game_state *state,
                              const struct orders *orders);
/* The same, with the capital. */
void add_instruction(struct buffer *out, const struct game_state *state, const struct orders *orders);

/* Each of these adds a sentence or two, if it has anything to say. */

/* Check, a Leader in danger, a king that can be taken, a draw that can be claimed. */
void add_warnings(struct buffer *out, const struct game_state *state, const struct orders *orders);
/* How to type the step, if it is the player's first or is not a move. */
void add_coaching(struct buffer *out, const struct game_state *state, const struct orders *orders);

/* One move with any piece, and no more to be said. */
bool orders_are_plain(const struct orders *orders);
bool is_in_danger(const struct game_state *state);
