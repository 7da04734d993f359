/* The service manager: readiness, status and its watchdog. Without one, none of this does anything. */
#pragma once

#include "daemon/engine/status/counters.h"

struct service {
    const struct vitals *vitals;
    uv_timer_t watchdog;
    int64_t limit; /* how long the manager waits for a sign of life */
    bool has_warned;
};

/* Feeds the watchdog from the event loop, for as long as the host thread is not stuck. */
void service_open(struct service *service, uv_loop_t *loop, const struct vitals *vitals);
void service_close(struct service *service);

void service_ready(void);
void service_stopping(void);
