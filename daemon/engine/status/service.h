/* Notifications to systemd: readiness and its watchdog. Without systemd these do nothing. */
#pragma once

#include <uv.h>

#include "daemon/engine/status/counters.h"

struct service {
    const struct counters *counters;
    uv_timer_t watchdog;
    int64_t limit; /* how long the manager waits for a sign of life */
    bool has_warned;
};

/* Feeds the watchdog from the event loop, for as long as the host thread is not stuck. */
void service_open(struct service *service, uv_loop_t *loop, const struct counters *counters);
void service_close(struct service *service);

void service_ready(void);
void service_stopping(void);
