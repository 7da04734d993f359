/* libical. With the ICU and libstdc++ that it brings it keeps 3 MiB resident, so it is opened only when a
 * named time zone or a recurrence is first used. */
#pragma once

#include <libical/ical.h>

#include "common/shared_library.h"

/* clang-format off */
#define ICAL_FUNCTIONS(X) \
    X(icalarray_element_at) X(icaltimezone_get_builtin_timezones) X(icaltimezone_get_builtin_timezone) \
    X(icaltimezone_get_location) X(icaltimezone_get_utc_timezone) X(icaltimezone_get_utc_offset_of_utc_time) \
    X(icaltime_from_timet_with_zone) X(icaltime_is_null_time) X(icalrecurrencetype_from_string) \
    X(icalrecur_iterator_new) X(icalrecur_iterator_next) X(icalrecur_iterator_free)
/* clang-format on */

struct ical_library {
    ICAL_FUNCTIONS(SHARED_FUNCTION_MEMBER)
};

NEVER_NULL const struct ical_library *ical_library(void);
