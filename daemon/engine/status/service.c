#include "daemon/engine/status/service.h"

#include <systemd/sd-daemon.h>

#include "common/duration.h"
#include "common/log.h"

static void feed(uv_timer_t *watchdog)
{
    struct service *service = watchdog->data;
    int64_t busy = counters_busy_for(service->counters);
    bool is_stuck = busy > service->limit / 2;
    if (!is_stuck)
        sd_notify(false, "WATCHDOG=1");
    else if (!service->has_warned)
        log_error("the host thread has been stuck for %s, so the watchdog is no longer fed",
                  duration_short(busy).text);
    service->has_warned = is_stuck;
}

void service_open(struct service *service, uv_loop_t *loop, const struct counters *counters)
{
    *service = (struct service){.counters = counters};
    uv_timer_init(loop, &service->watchdog);
    service->watchdog.data = service;
    uint64_t microseconds;
    if (sd_watchdog_enabled(false, &microseconds) <= 0) return;
    service->limit = (int64_t)(microseconds / 1000);
    uv_timer_start(&service->watchdog, feed, 0, microseconds / 4000 + 1);
}

void service_close(struct service *service)
{
    uv_close((uv_handle_t *)&service->watchdog, NULL);
}

void service_ready(void)
{
    sd_notify(false, "READY=1");
}

void service_stopping(void)
{
    sd_notify(false, "STOPPING=1");
}
