/* Counts and flags for the metrics, the health check and the watchdog. Any thread may read them. */
#pragma once

#include <stdatomic.h>

#include "adapters/network.h"
#include "common/moment.h"

struct network_counters {
    atomic_bool is_held, is_standing_by, is_caught_up;
    _Atomic int64_t messages, sent, put_off, failed, waiting_lanes;
};

struct counters {
    _Atomic int64_t busy_since; /* steady time at which the host thread last woke, or 0 while it sleeps */
    atomic_bool is_database_failing;
    _Atomic int64_t commits, failed_commits, conflicts, refusals, timers, jobs, workers;
    struct network_counters networks[MOST_NETWORKS];
};

/* How long the host thread has been awake. */
static inline int64_t counters_busy_for(const struct counters *counters)
{
    int64_t since = counters->busy_since;
    return since ? steady_time() - since : 0;
}
