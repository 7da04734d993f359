/* Days, time zones and recurrence, from libical and the system's tzdata. A date is Unix milliseconds. A zone
 * is its name: "UTC", "UTC+05:30" or "Europe/Berlin". One that the system does not know counts as UTC. */
#pragma once

#include <stdbool.h>

#include "common/arena.h"
#include "common/moment.h"

#define UTC_ZONE "UTC"

/* The zone with that name or city, in any case: "europe/berlin", "New York". NULL if there is none. */
const char *zone_named(struct arena *arena, const char *typed);
/* The zone that is always so far ahead of UTC. */
NEVER_NULL const char *zone_at_offset(struct arena *arena, int64_t offset);

struct day {
    int year, month, day; /* each from 1 */
};

/* What a zone's calendars and clocks show. */
struct local_time {
    struct day day;
    int64_t time; /* since 00:00 */
};

bool day_exists(struct day day);
struct day day_after(struct day day, int days);
/* 0 for Sunday. */
int day_of_week(struct day day);

struct local_time local_time_at(int64_t date, const char *zone);
/* As RFC 5545 has it, a time that occurs twice is the first, and one that summer time skips is an hour on. */
int64_t date_at(struct local_time local, const char *zone);

struct recurrence {
    const char *rule; /* the days, as an RRULE of RFC 5545: "FREQ=WEEKLY;BYDAY=FR" */
    int64_t time;     /* since 00:00 */
    const char *zone;
};

/* These give a date, or 0 if the rule cannot be read or has run out. */

/* The first occurrence later than that date. */
int64_t recurrence_first(const struct recurrence *recurrence, int64_t after);
/* The one that follows an occurrence, from which the rule's interval counts. */
int64_t recurrence_after(const struct recurrence *recurrence, int64_t occurrence);
