/* The scorecards of a format that `is_timed`. */
#pragma once

#include "common/moment.h"
#include "common/scorecard.h"
#include "daemon/tournament/format.h"

/* The option that says how long it runs. */
#define DURATION_OPTION "duration"
#define SHORTEST_DURATION (5 * MINUTE)
#define USUAL_DURATION HOUR
#define LONGEST_DURATION DAY

enum {
    MOST_TIMED_PAIRINGS = 10000,
    EARLY_DRAW_TURNS = 10, /* a draw is early until each player has had this many */
};

/* By entrant's number: a copy of the state's own, or else counted from its fixtures. The caller frees it. */
struct scorecard *scorecards_of(const struct tournament_state *state);
