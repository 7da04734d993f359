#pragma once

#include "daemon/text/narration/narration.h"

/* "ada played *Nxe5*, taking a pawn." Returns whether anything was captured. */
bool add_played(struct buffer *out, const struct players *players, const struct game_state *before,
                const struct step *steps, size_t count);
