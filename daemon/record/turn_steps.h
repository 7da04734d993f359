/* A turn's steps: as text in the referee's notation, and played on a position. */
#pragma once

#include "daemon/record/record.h"

/* Reads steps between spaces. It does not say whether they are legal. */
bool turn_steps_read(const char *text, struct turn_steps *turn);
/* Puts a space before each step, unless it is the first thing in the buffer. */
void turn_steps_write(struct buffer *out, const struct turn_steps *turn);

/* Plays steps until one is illegal or the turn is over, and returns how many. `events` and `refusal` may be
 * NULL. */
size_t turn_steps_play_legal(struct game_state *state, const struct turn_steps *turn,
                             struct rule_events *events, struct refusal *refusal);
/* The same, for whether that was all of them. */
bool turn_steps_play(struct game_state *state, const struct turn_steps *turn, struct rule_events *events);
/* Whether there are steps, all legal, and they end the turn. */
bool turn_steps_finish_turn(const struct game_state *state, const struct turn_steps *turn);
