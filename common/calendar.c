#include "common/calendar.h"

#include <libical/ical.h>
#include <stdlib.h>
#include <string.h>

#include "common/strings.h"

static const char *listed_zone(const char *name)
{
    icalarray *zones = icaltimezone_get_builtin_timezones();
    for (size_t i = 0; zones && i < zones->num_elements; i++) {
        const char *location = icaltimezone_get_location(icalarray_element_at(zones, i));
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

static struct icaltimetype ical_time_at(int64_t date)
{
    return icaltime_from_timet_with_zone((time_t)(date / SECOND), 0, icaltimezone_get_utc_timezone());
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
    struct icaltimetype utc = ical_time_at(date);
    return icaltimezone_get_utc_offset_of_utc_time(icaltimezone_get_builtin_timezone(zone), &utc, NULL) *
           SECOND;
}

static struct icaltimetype ical_midnight(struct day day)
{
    return (struct icaltimetype){.year = day.year, .month = day.month, .day = day.day};
}

static struct day day_of(struct icaltimetype time)
{
    return (struct day){time.year, time.month, time.day};
}

bool day_exists(struct day day)
{
    return day.month >= 1 && day.month <= 12 && day.day >= 1 &&
           day.day <= icaltime_days_in_month(day.month, day.year);
}

struct day day_after(struct day day, int days)
{
    struct icaltimetype time = ical_midnight(day);
    icaltime_adjust(&time, days, 0, 0, 0);
    return day_of(time);
}

int day_of_week(struct day day)
{
    return icaltime_day_of_week(ical_midnight(day)) - 1;
}

struct local_time local_time_at(int64_t date, const char *zone)
{
    int64_t shown = date + offset_at(date, zone);
    return (struct local_time){day_of(ical_time_at(shown)), (shown % DAY + DAY) % DAY};
}

int64_t date_at(struct local_time local, const char *zone)
{
    int64_t shown = icaltime_as_timet(ical_midnight(local.day)) * SECOND + local.time;
    /* libical's own conversion takes the second of two equal times, and an hour too early in a gap. */
    int64_t before = offset_at(shown - DAY, zone), after = offset_at(shown + DAY, zone);
    bool has_changed = offset_at(shown - before, zone) != before && offset_at(shown - after, zone) == after;
    return shown - (has_changed ? after : before);
}

static int64_t next_date(const struct recurrence *recurrence, struct icalrecurrencetype rule, int64_t after)
{
    /* An occurrence at 24:00 belongs to the day before. */
    struct day from = local_time_at(after - (recurrence->time == DAY), recurrence->zone).day;
    icalrecur_iterator *days = icalrecur_iterator_new(rule, ical_midnight(from));
    if (!days) return 0;
    int64_t date;
    do {
        struct icaltimetype next = icalrecur_iterator_next(days);
        date = icaltime_is_null_time(next)
                   ? 0
                   : date_at((struct local_time){day_of(next), recurrence->time}, recurrence->zone);
    } while (date && date <= after);
    icalrecur_iterator_free(days);
    return date;
}

int64_t recurrence_first(const struct recurrence *recurrence, int64_t after)
{
    struct icalrecurrencetype rule = icalrecurrencetype_from_string(recurrence->rule);
    rule.interval = 1;
    return next_date(recurrence, rule, after);
}

int64_t recurrence_after(const struct recurrence *recurrence, int64_t occurrence)
{
    return next_date(recurrence, icalrecurrencetype_from_string(recurrence->rule), occurrence);
}
