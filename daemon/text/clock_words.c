#include "daemon/text/clock_words.h"

#include <inttypes.h>

#include "common/moment.h"
#include "common/time_words.h"

const char *time_control_words(struct arena *arena, struct time_control control)
{
    if (control.time == 0) return UNWORDED("no clock");
    if (control.is_per_turn) return unworded(arena, WORDS("{time} a turn", DURATION("time", control.time)));
    if (control.increment == 0) return unworded(arena, WORDS("{time} each", DURATION("time", control.time)));
    return unworded(arena, WORDS("{time} each + {seconds} s a turn", DURATION("time", control.time),
                                 NUMBER("seconds", control.increment / SECOND)));
}

const char *time_left_words(struct arena *arena, struct time_control control, int64_t left)
{
    struct buffer words = {.arena = arena};
    int64_t seconds = left > 0 ? (left + SECOND - 1) / SECOND : 0;
    if (control.is_per_turn)
        add_short_duration(&words, seconds * SECOND);
    else
        buffer_format(&words, "%" PRId64 ":%02" PRId64, seconds / 60, seconds % 60);
    return words.data;
}
