#pragma once

#include "daemon/text/narration/narration.h"

/* The rule at fault, without what would work instead. */
void add_fault(struct buffer *out, const struct game_state *state, const struct refusal *refusal);
