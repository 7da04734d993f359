/* /metrics for Prometheus, and /healthz, on loopback and on a thread of their own. */
#pragma once

#include "daemon/engine/status/counters.h"

struct metrics {
    char *backup_note; /* see installation_backup_note(); metrics_close() frees it */
    const struct counters *counters;
    const struct network *const *networks; /* in the counters' order, ending with NULL */
    struct MHD_Daemon *server;
};

/* Port 0 is any that is free. The log says which. */
bool metrics_open(struct metrics *metrics, uint16_t port, struct problem *problem);
/* Also if it was never opened. */
void metrics_close(struct metrics *metrics);
