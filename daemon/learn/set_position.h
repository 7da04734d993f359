/*
 * A position of a lesson or a puzzle, as one line of text.
 *
 *     6k1/5ppp/8/8/8/8/8/R5K1 w - - 25        the first four fields of a FEN, and then rolls and steps
 *     4k3/8/8/8/8/2A5/8/4K3 w siege standard  with armies: the board, who moves, and two shipped armies
 *
 * A roll is its faces, and a step is in the referee's notation. They are played from the FEN in order, which
 * gives a position the past that some rolls need.
 */
#pragma once

#include "common/arena.h"
#include "common/buffer.h"
#include "daemon/record/turn_steps.h"

/* False unless the text is well formed and ends where a step is needed. Armies are put in the arena. `events`
 * may be NULL, and gets what the last turn with steps did, and every roll since. */
bool set_position_read(struct arena *arena, const struct variant *variant, const char *text,
                       struct game_state *state, struct rule_events *events);

/* Adds the four fields. Any armies must be shipped ones. */
void set_position_write(struct buffer *out, const struct game_state *state);
/* Adds a space, and then the faces. */
void roll_write(struct buffer *out, const uint8_t dice[2]);
