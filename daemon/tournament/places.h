/* Who gets a place in a tournament that is played in rounds. */
#pragma once

#include "daemon/tournament/format.h"

/* What the fixtures show of every entrant, in the state's arena. */
const struct attendance *attendance_of(const struct tournament_state *state);
/* Whether an entrant has yet to turn up for a game. A bye excuses them while rounds are left. Always false
 * under version 1 of the record. */
bool entrant_never_played(const struct tournament_state *state, const struct attendance *all, int entrant);
/* A copy of ranked rows in which those marked has_dropped_out come last, and the places have no gaps. */
struct standing *unplaced_last(const struct tournament_state *state, const struct standing *rows);
/* By points and tie-breaks. */
struct standings standings_by_points(const struct tournament_state *state);
