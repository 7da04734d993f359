#pragma once

#include "daemon/text/narration/narration.h"

/* "played *Nxe5*, taking a pawn", with no subject or full stop. Returns whether anything was captured. */
bool add_deeds(struct buffer *out, const struct players *players, const struct game_state *before,
               const struct step *steps, size_t count);
