#include "daemon/host/time_control.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "common/strings.h"

struct short_words clock_typed(struct time_control control)
{
    struct short_words typed = {"noclock"};
    int64_t unit = control.time % DAY == 0 ? DAY : control.time % HOUR == 0 ? HOUR : MINUTE;
    if (control.time > 0 && control.is_per_turn)
        snprintf(typed.text, sizeof typed.text, "%" PRId64 "%c", control.time / unit,
                 unit == DAY    ? 'd'
                 : unit == HOUR ? 'h'
                                : 'm');
    else if (control.time > 0)
        snprintf(typed.text, sizeof typed.text, "%g+%" PRId64, (double)control.time / (double)MINUTE,
                 control.increment / SECOND);
    return typed;
}

/* A number of `unit`s, or a span with a unit of its own. */
static bool read_part(const char *text, size_t length, const char *unit, int64_t *span)
{
    char part[40];
    if (length + strlen(unit) >= sizeof part) return false;
    snprintf(part, sizeof part, "%.*s", (int)length, text);
    if (duration_read(part, span)) return true;
    snprintf(part, sizeof part, "%.*s%s", (int)length, text, unit);
    return duration_read(part, span);
}

bool clock_from_typed(const char *typed, struct time_control *control)
{
    *control = (struct time_control){0};
    if (same_word(typed, "noclock") || same_word(typed, "untimed")) return true;
    const char *plus = strpbrk(typed, "+|");
    if (!plus) {
        control->is_per_turn = true;
        if (!duration_read(typed, &control->time)) return false;
        control->time -= control->time % MINUTE;
        return true;
    }
    if (!read_part(typed, (size_t)(plus - typed), "m", &control->time) ||
        !read_part(plus + 1, strlen(plus + 1), "s", &control->increment))
        return false;
    control->time -= control->time % SECOND;
    control->increment -= control->increment % SECOND;
    /* With no time at all it would read as no clock, and not as the mistake that it is. */
    if (control->time == 0) control->time = 1;
    return true;
}

bool clock_is_in_range(struct time_control control)
{
    if (control.is_per_turn) return control.time >= SHORTEST_TURN_TIME && control.time <= LONGEST_TURN_TIME;
    return control.time == 0 || (control.time >= SHORTEST_LIVE_TIME && control.time <= LONGEST_LIVE_TIME &&
                                 control.increment <= LONGEST_INCREMENT);
}
