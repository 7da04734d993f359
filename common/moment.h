/* Times and spans of time are whole milliseconds. */
#pragma once

#include <stdint.h>

#define SECOND INT64_C(1000)
#define MINUTE (60 * SECOND)
#define HOUR (60 * MINUTE)
#define DAY (24 * HOUR)

/* Since 1970. It can jump, so players' clocks and deadlines never use it. */
int64_t wall_time(void);
/* Since some moment in the past; it never jumps. */
int64_t steady_time(void);
