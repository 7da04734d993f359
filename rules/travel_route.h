/* The way that a turning bishop or queen took. A step names only its two ends, so this picks one of the ways
 * that the rules allow: over empty squares and, once the turn is whole, of a length that makes the turn add
 * up. */
#pragma once

#include "rules/events.h"

enum { MOST_BENDS = 5 };

struct bends {
    uint8_t count;
    uint8_t squares[MOST_BENDS]; /* where it turns, in order */
};

/* For the EVENT_MOVE at `index`. There are none if the piece went straight. */
struct bends travel_route(const struct rule_events *events, size_t index);
