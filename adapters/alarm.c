#include "adapters/alarm.h"

#include <stdlib.h>

#include "common/memory.h"

struct alarm {
    uv_timer_t timer;
    void (*ring)(void *context);
    void *context;
};

struct alarm *alarm_new(uv_loop_t *loop, void (*ring)(void *context), void *context)
{
    struct alarm *alarm = allocate(1, sizeof *alarm);
    uv_timer_init(loop, &alarm->timer);
    alarm->timer.data = alarm;
    alarm->ring = ring;
    alarm->context = context;
    return alarm;
}

static void on_closed(uv_handle_t *timer)
{
    free(timer->data);
}

void alarm_free(struct alarm *alarm)
{
    if (alarm) uv_close((uv_handle_t *)&alarm->timer, on_closed);
}

static void on_timer(uv_timer_t *timer)
{
    struct alarm *alarm = timer->data;
    alarm->ring(alarm->context);
}

void alarm_set(struct alarm *alarm, int64_t wait)
{
    uv_timer_start(&alarm->timer, on_timer, wait > 0 ? (uint64_t)wait : 1, 0);
}

void alarm_clear(struct alarm *alarm)
{
    uv_timer_stop(&alarm->timer);
}

bool alarm_is_set(const struct alarm *alarm)
{
    return uv_is_active((const uv_handle_t *)&alarm->timer);
}
