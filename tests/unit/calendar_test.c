/* Zones and recurrence. The C library reads the same tzdata with other code, so it is the reference. */
#include "common/calendar.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "common/ical_library.h"
#include "tests/support/unit.h"

static int64_t utc(int year, int month, int day, int64_t time)
{
    return date_at((struct local_time){{year, month, day}, time}, UTC_ZONE);
}

static void every_zone_agrees_with_the_c_library(void **state)
{
    (void)state;
    const struct ical_library *ical = ical_library();
    icalarray *zones = ical->icaltimezone_get_builtin_timezones();
    assert_true(zones->num_elements > 300);
    int wrong = 0;
    for (size_t i = 0; i < zones->num_elements; i++) {
        /* Loading a zone frees the name that libical had for it. */
        char zone[64];
        snprintf(zone, sizeof zone, "%s",
                 ical->icaltimezone_get_location(ical->icalarray_element_at(zones, i)));
        setenv("TZ", zone, 1);
        tzset();
        for (int64_t date = utc(2026, 1, 1, 0); date < utc(2031, 1, 1, 0); date += 61 * HOUR) {
            struct tm parts;
            localtime_r(&(time_t){date / SECOND}, &parts);
            struct local_time local = local_time_at(date, zone);
            if (local.day.day == parts.tm_mday && local.time == parts.tm_hour * HOUR + parts.tm_min * MINUTE)
                continue;
            print_error("%s is wrong on %d-%d-%d\n", zone, local.day.year, local.day.month, local.day.day);
            wrong++;
            break;
        }
    }
    assert_int_equal(wrong, 0);
}

static void skipped_and_repeated_times_happen_once(void **state)
{
    (void)state;
    const struct recurrence daily = {"FREQ=DAILY", 150 * MINUTE, "Europe/Berlin"};
    int64_t spring = utc(2027, 3, 27, 90 * MINUTE), autumn = utc(2027, 10, 30, 30 * MINUTE);
    assert_int_equal(recurrence_after(&daily, spring), spring + DAY);
    assert_int_equal(recurrence_after(&daily, spring + DAY), spring + 2 * DAY - HOUR);
    assert_int_equal(recurrence_after(&daily, autumn), autumn + DAY);
    assert_int_equal(recurrence_after(&daily, autumn + DAY), autumn + 2 * DAY + HOUR);
}

static void intervals_and_months_keep_their_days(void **state)
{
    (void)state;
    const struct recurrence fortnightly = {"FREQ=WEEKLY;BYDAY=FR;INTERVAL=2", 19 * HOUR, "UTC-03:30"};
    int64_t first = utc(2027, 12, 24, 22 * HOUR + 30 * MINUTE);
    assert_int_equal(recurrence_after(&fortnightly, first), first + 14 * DAY);
    assert_int_equal(recurrence_first(&fortnightly, first + DAY), first + 7 * DAY);
    const struct recurrence monthly = {"FREQ=MONTHLY;BYDAY=-1TU", 0, UTC_ZONE};
    assert_int_equal(recurrence_first(&monthly, utc(2028, 2, 1, 0)), utc(2028, 2, 29, 0));
}

static void zones_are_found_by_name_or_city(void **state)
{
    (void)state;
    struct arena arena = {0};
    assert_string_equal(zone_named(&arena, "europe/BERLIN"), "Europe/Berlin");
    assert_string_equal(zone_named(&arena, "new york"), "America/New_York");
    assert_null(zone_named(&arena, "CET"));
    assert_null(zone_named(&arena, "../zone.tab"));
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_zone_agrees_with_the_c_library),
        cmocka_unit_test(skipped_and_repeated_times_happen_once),
        cmocka_unit_test(intervals_and_months_keep_their_days),
        cmocka_unit_test(zones_are_found_by_name_or_city),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
