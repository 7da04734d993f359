/* Clocks as they are written: "10+5", "3d" or "noclock". */
#pragma once

#include "common/duration.h"
#include "storage/tables/games.h"

#define SHORTEST_LIVE_TIME MINUTE
#define LONGEST_LIVE_TIME (180 * MINUTE)
#define LONGEST_INCREMENT (180 * SECOND)
#define SHORTEST_TURN_TIME HOUR
#define LONGEST_TURN_TIME (14 * DAY)

struct short_words {
    char text[64];
};

struct short_words clock_typed(struct time_control control);
/* False if the text has no such form. It may still be out of range. */
bool clock_from_typed(const char *typed, struct time_control *control);
bool clock_is_in_range(struct time_control control);

static inline bool clock_is_live(struct time_control control)
{
    return control.time > 0 && !control.is_per_turn;
}
