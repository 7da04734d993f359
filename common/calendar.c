#include "common/calendar.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "common/ical_library.h"
#include "common/strings.h"

static const char *listed_zone(const char *name)
{
    const struct ical_library *ical = ical_library();
    icalarray *zones = ical->icaltimezone_get_builtin_timezones();
    for (size_t i = 0; zones && i < zones->num_elements; i++) {
        const char *location = ical->icaltimezone_get_location(ical->icalarray_element_at(zones, i));
        const char *slash = strrchr(location, '/');
        if (same_word(name, location) || (slash && same_word(name, slash + 1))) return location;
    }
    return NULL;
}

const char *zone_named(struct arena *arena, const char *typed)
{
    char *name = arena_string(arena, typed);
    for (char *space = name; (space = strchr(space, ' '));)
        *space = '_';
    return arena_string(arena, listed_zone(name));
}

const char *zone_at_offset(struct arena *arena, int64_t offset)
{
    int minutes = abs((int)(offset / MINUTE));
    if (minutes == 0) return UTC_ZONE;
    return arena_format(arena, UTC_ZONE "%c%02d:%02d", offset < 0 ? '-' : '+', minutes / 60, minutes % 60);
}

/* How far the zone is ahead of UTC at that date. */
static int64_t offset_at(int64_t date, const char *zone)
{
    const char *fixed = after_prefix(zone, UTC_ZONE);
    if (fixed) {
        char *colon;
        int64_t hours = labs(strtol(fixed, &colon, 10)), minutes = *colon ? strtol(colon + 1, NULL, 10) : 0;
        return (*fixed == '-' ? -1 : 1) * (hours * HOUR + minutes * MINUTE);
    }
    const struct ical_library *ical = ical_library();
    struct icaltimetype utc = ical->icaltime_from_timet_with_zone((time_t)(date / SECOND), 0,
                                                                  ical->icaltimezone_get_utc_timezone());
    return ical->icaltimezone_get_utc_offset_of_utc_time(ical->icaltimezone_get_builtin_timezone(zone), &utc,
                                                         NULL) *
           SECOND;
}

/* 00:00 UTC. A day past its month's end counts on into the next. */
static int64_t midnight_of(struct day day)
{
    return timegm(&(struct tm){.tm_year = day.year - 1900, .tm_mon = day.month - 1, .tm_mday = day.day}) *
           SECOND;
}

static struct tm utc_fields(int64_t date)
{
    struct tm fields = {0};
    gmtime_r(&(time_t){date / SECOND}, &fields);
    return fields;
}

static struct day utc_day(int64_t date)
{
    struct tm fields = utc_fields(date);
    return (struct day){fields.tm_year + 1900, fields.tm_mon + 1, fields.tm_mday};
}

bool day_exists(struct day day)
{
    struct day counted = day_after(day, 0);
    return counted.month == day.month && counted.day == day.day;
}

struct day day_after(struct day day, int days)
{
    return utc_day(midnight_of(day) + days * DAY);
}

int day_of_week(struct day day)
{
    return utc_fields(midnight_of(day)).tm_wday;
}

struct local_time local_time_at(int64_t date, const char *zone)
{
    int64_t shown = date + offset_at(date, zone);
    return (struct local_time){utc_day(shown), (shown % DAY + DAY) % DAY};
}

int64_t date_at(struct local_time local, const char *zone)
{
    int64_t shown = midnight_of(local.day) + local.time;
    /* libical's own conversion takes the second of two equal times, and an hour too early in a gap. */
    int64_t before = offset_at(shown - DAY, zone), after = offset_at(shown + DAY, zone);
    bool has_changed = offset_at(shown - before, zone) != before && offset_at(shown - after, zone) == after;
    return shown - (has_changed ? after : before);
}

static int64_t next_date(const struct recurrence *recurrence, struct icalrecurrencetype rule, int64_t after)
{
    const struct ical_library *ical = ical_library();
    /* An occurrence at 24:00 belongs to the day before. */
    struct day from = local_time_at(after - (recurrence->time == DAY), recurrence->zone).day;
    icalrecur_iterator *days = ical->icalrecur_iterator_new(
        rule, (struct icaltimetype){.year = from.year, .month = from.month, .day = from.day});
    if (!days) return 0;
    int64_t date;
    do {
        struct icaltimetype next = ical->icalrecur_iterator_next(days);
        date = ical->icaltime_is_null_time(next)
                   ? 0
                   : date_at((struct local_time){{next.year, next.month, next.day}, recurrence->time},
                             recurrence->zone);
    } while (date && date <= after);
    ical->icalrecur_iterator_free(days);
    return date;
}

int64_t recurrence_first(const struct recurrence *recurrence, int64_t after)
{
    struct icalrecurrencetype rule = ical_library()->icalrecurrencetype_from_string(recurrence->rule);
    rule.interval = 1;
    return next_date(recurrence, rule, after);
}

int64_t recurrence_after(const struct recurrence *recurrence, int64_t occurrence)
{
    return next_date(recurrence, ical_library()->icalrecurrencetype_from_string(recurrence->rule),
                     occurrence);
}
