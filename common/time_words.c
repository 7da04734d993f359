#include "common/time_words.h"

#include <stdio.h>

#include "common/calendar.h"
#include "common/sentence.h"

enum { MOST_IN_WORDS = 120 }; /* "121 minutes" is easier to read as "2h 1m" */

static const int64_t units[] = {DAY, HOUR, MINUTE, SECOND};

static void add_abbreviated(struct buffer *out, int64_t unit, int64_t count)
{
    sentence_add(out, unit == DAY      ? WORDS_IN("days", "{count}d", NUMBER("count", count))
                      : unit == HOUR   ? WORDS_IN("hours", "{count}h", NUMBER("count", count))
                      : unit == MINUTE ? WORDS_IN("minutes", "{count}m", NUMBER("count", count))
                                       : WORDS_IN("seconds", "{count}s", NUMBER("count", count)));
}

static void add_spelled_out(struct buffer *out, int64_t unit, int64_t count)
{
    sentence_add(out, unit == DAY      ? PLURAL("{count} day", "{count} days", count)
                      : unit == HOUR   ? PLURAL("{count} hour", "{count} hours", count)
                      : unit == MINUTE ? PLURAL("{count} minute", "{count} minutes", count)
                                       : PLURAL("{count} second", "{count} seconds", count));
}

void add_short_duration(struct buffer *out, int64_t span)
{
    if (span < 0) span = 0;
    const int64_t *unit = units;
    while (*unit > SECOND && span < *unit)
        unit++;
    add_abbreviated(out, *unit, span / *unit);
    if (*unit == SECOND || span % *unit < unit[1]) return;
    buffer_add_char(out, ' ');
    add_abbreviated(out, unit[1], span % *unit / unit[1]);
}

void add_duration(struct buffer *out, int64_t span)
{
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        int64_t count = span / units[i];
        if (span % units[i] != 0 || count <= 0 || (count > MOST_IN_WORDS && units[i] != DAY)) continue;
        add_spelled_out(out, units[i], count);
        return;
    }
    add_short_duration(out, span);
}

static const struct sentence *const weekdays[] = {
    WORDS_IN("weekday", "Sun"), WORDS_IN("weekday", "Mon"), WORDS_IN("weekday", "Tue"),
    WORDS_IN("weekday", "Wed"), WORDS_IN("weekday", "Thu"), WORDS_IN("weekday", "Fri"),
    WORDS_IN("weekday", "Sat"),
};

static const struct sentence *const months[] = {
    WORDS_IN("month", "Jan"), WORDS_IN("month", "Feb"), WORDS_IN("month", "Mar"), WORDS_IN("month", "Apr"),
    WORDS_IN("month", "May"), WORDS_IN("month", "Jun"), WORDS_IN("month", "Jul"), WORDS_IN("month", "Aug"),
    WORDS_IN("month", "Sep"), WORDS_IN("month", "Oct"), WORDS_IN("month", "Nov"), WORDS_IN("month", "Dec"),
};

void add_local_date(struct buffer *out, int64_t date, const char *zone)
{
    struct local_time local = local_time_at(date, zone);
    char clock[24];
    snprintf(clock, sizeof clock, "%02d:%02d", (int)(local.time / HOUR), (int)(local.time % HOUR / MINUTE));
    sentence_add(out, WORDS("{weekday} {day} {month}, {time} {zone}",
                            PHRASE("weekday", weekdays[day_of_week(local.day)]), NUMBER("day", local.day.day),
                            PHRASE("month", months[local.day.month - 1]), TEXT("time", clock),
                            TEXT("zone", zone)));
}

void add_utc_date(struct buffer *out, int64_t date)
{
    struct buffer words = {0};
    add_local_date(&words, date, UTC_ZONE);
    styled_add_time(out, date, words.data);
    buffer_free(&words);
}
