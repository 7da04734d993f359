/* Whether a win is still possible at all (FIDE 5.2.2 and 6.9). The search is bounded, and false means only
 * that a win has not been ruled out. Records rest on its answers, so a change may prove more, but never less.
 */
#pragma once

#include "rules/game.h"

/* True if no series of legal turns lets `player` win. */
bool game_proves_no_win(const struct game_state *state, int player);
/* True if none lets either player win, in a game that has draws. */
bool game_proves_dead(const struct game_state *state);
