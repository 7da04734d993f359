/* Which set positions a host can afford to play. The rules themselves take any material. */
#pragma once

#include "rules/game.h"

/* True of Extreme Chess when a side has pieces that no promotions could have given it. On such a board the
 * search for a turn's steps can hold a thread too long. No step leads from any other board to one. */
bool material_is_too_costly(const struct variant *variant, const struct game_state *state);
