/* What the host thread and the event loop show of themselves. Any thread may read it. */
#pragma once

#include <stdatomic.h>

#include "common/moment.h"
#include "daemon/engine/mailbox.h"

struct network_vitals {
    atomic_bool is_held, is_standing_by, is_caught_up;
    _Atomic int64_t messages, sent, put_off, failed, waiting_lanes;
};

struct vitals {
    _Atomic int64_t busy_since; /* steady time at which the host thread last woke, or 0 while it sleeps */
    atomic_bool is_database_failing;
    _Atomic int64_t commits, failed_commits, conflicts, refusals, timers, jobs, workers;
    struct network_vitals networks[MOST_NETWORKS];
};

/* How long the host thread has been at its present piece of work. */
static inline int64_t vitals_busy_for(const struct vitals *vitals)
{
    int64_t since = vitals->busy_since;
    return since ? steady_time() - since : 0;
}
