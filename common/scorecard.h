/* One entrant's running totals, in a tournament that runs for a fixed time. They follow from its fixtures,
 * and are stored so that a result or a pairing need not read those. */
#pragma once

#include <stdbool.h>

struct scorecard {
    int points;
    int games, wins; /* those that were played */
    int wins_running;
    int colour_balance; /* games with White, less games with Black */
    int last_fixture, last_opponent;
    bool drew_last, had_white_last;
    bool is_playing; /* or has a game that waits for `ready` */
};
