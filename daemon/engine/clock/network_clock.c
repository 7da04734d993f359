#include "daemon/engine/clock/network_clock.h"

/* An adapter reports every minute, so a longer silence means that it or we were asleep. */
#define LONGEST_SILENCE (90 * SECOND)
/* An outage between two catch-ups could pass unseen, so they come more often while a deadline is near. */
#define NEAR_DEADLINE (10 * MINUTE)
#define WATCH_EVERY (5 * SECOND)

int64_t network_clock_read(const struct network_clock *clock, int64_t steady)
{
    int64_t since = steady - clock->caught_up_at;
    bool counts = clock->is_running && !clock->is_paused && since > 0 && since <= LONGEST_SILENCE;
    return clock->reading + (counts ? since : 0);
}

int64_t network_clock_received(const struct network_clock *clock, int64_t steady, int64_t age)
{
    int64_t now = network_clock_read(clock, steady);
    if (age <= 0) return now;
    /* The message cannot predate the last catch-up, or it would have been read then. */
    return age < now - clock->reading ? now - age : clock->reading;
}

bool network_clock_catch_up(struct network_clock *clock, int64_t steady)
{
    int64_t before = clock->reading;
    clock->reading = network_clock_read(clock, steady);
    clock->is_running = steady >= clock->trusted_from;
    if (steady > clock->caught_up_at) clock->caught_up_at = steady;
    return clock->reading != before;
}

void network_clock_distrust(struct network_clock *clock, int64_t steady)
{
    clock->is_running = false;
    clock->trusted_from = steady;
}

void network_clock_pause(struct network_clock *clock, bool is_paused, int64_t steady)
{
    clock->is_paused = is_paused;
    clock->caught_up_at = steady;
}

int64_t network_clock_ask_at(const struct network_clock *clock)
{
    bool is_near = clock->first_due > clock->reading && clock->first_due <= clock->reading + NEAR_DEADLINE;
    if (!clock->is_running || clock->is_paused || !is_near) return NEVER;
    int64_t left = clock->first_due - clock->reading;
    int64_t due_at = clock->caught_up_at + (left < WATCH_EVERY ? left : WATCH_EVERY);
    return due_at > clock->asked_at + SECOND ? due_at : clock->asked_at + SECOND;
}
