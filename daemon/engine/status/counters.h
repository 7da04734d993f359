/* Counts and flags for the metrics, the health check and the watchdog. Any thread may read them. */
#pragma once

#include <stdatomic.h>

#include "adapters/network.h"
#include "common/moment.h"

/* The upper bounds of the histogram of the time to a board, in milliseconds. */
static const int64_t board_time_bounds[] = {50,   100,   250,   500,   1000,     2500,
                                            5000, 10000, 30000, 60000, INT64_MAX};

struct network_counters {
    atomic_bool is_held, is_standing_by, is_caught_up;
    _Atomic int64_t messages, sent, put_off, failed, waiting_lanes;
    _Atomic int64_t oldest_reply; /* the date since which it has been owed, or 0 if none waits */
    _Atomic int64_t boards[COUNT_OF(board_time_bounds)], board_time; /* by bucket; and their sum */
};

struct counters {
    _Atomic int64_t busy_since; /* steady time at which the host thread last woke, or 0 while it sleeps */
    atomic_bool is_database_failing, are_clocks_paused;
    _Atomic int64_t commits, failed_commits, conflicts, refusals, timers, jobs, workers;
    struct network_counters networks[MOST_NETWORKS];
};

static inline void counters_note_board(struct network_counters *counters, int64_t time)
{
    size_t bucket = 0;
    while (time > board_time_bounds[bucket])
        bucket++;
    counters->boards[bucket]++;
    counters->board_time += time > 0 ? time : 0;
}

/* How long the host thread has been awake. */
static inline int64_t counters_busy_for(const struct counters *counters)
{
    int64_t since = counters->busy_since;
    return since ? steady_time() - since : 0;
}
