/* A network's clock, which measures players' time. It runs only while the adapter is connected and caught up.
 * Time since the last catch-up is provisional: no timer fires by it, the next catch-up confirms it, and a
 * cut-off discards it. */
#pragma once

#include <stdbool.h>

#include "common/moment.h"

#define NEVER INT64_MAX

struct network_clock {
    int64_t reading; /* when the network was last caught up */
    bool is_running;
    bool is_paused;       /* by the operator: it follows the network as ever, but gains nothing */
    int64_t caught_up_at; /* steady time, like the next two */
    int64_t trusted_from; /* the host itself was out of action until then */
    int64_t asked_at;     /* when the network was last asked to catch up */
    int64_t first_due;    /* no timer on it is earlier */
};

/* The provisional reading at a steady time. */
int64_t network_clock_read(const struct network_clock *clock, int64_t steady);
/* The reading for a message that was `age` old at that steady time. */
int64_t network_clock_received(const struct network_clock *clock, int64_t steady, int64_t age);

/* Returns whether the reading has moved. */
bool network_clock_catch_up(struct network_clock *clock, int64_t steady);
/* Stops the clock until this steady time, because the host could not act before then. */
void network_clock_distrust(struct network_clock *clock, int64_t steady);
/* A pause discards the provisional time, as a cut-off does. */
void network_clock_pause(struct network_clock *clock, bool is_paused, int64_t steady);

/* The steady time at which to ask the network to catch up, so that a timer can fall due; or NEVER. */
int64_t network_clock_ask_at(const struct network_clock *clock);
