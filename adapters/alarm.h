/* A one-shot timer that its owner can free at once, even from its own callback. */
#pragma once

#include <stdbool.h>
#include <uv.h>

struct alarm;

struct alarm *alarm_new(uv_loop_t *loop, void (*ring)(void *context), void *context);
void alarm_free(struct alarm *alarm);

/* Replaces any earlier setting. It rings on a later turn of the loop, however short the wait. */
void alarm_set(struct alarm *alarm, int64_t wait);
void alarm_clear(struct alarm *alarm);
bool alarm_is_set(const struct alarm *alarm);
