/* Spans of time and dates, as unworded text. Sentences get them through DURATION(), SHORT_DURATION() and
 * DATE(). */
#pragma once

#include "common/buffer.h"

/* The two largest units, rounded down: "2d 4h", "35m", "9m 58s". */
void add_short_duration(struct buffer *out, int64_t span);
/* In words where one unit says it exactly ("3 days", "90 minutes"), and otherwise short. */
void add_duration(struct buffer *out, int64_t span);
/* "Mon 3 Feb, 18:00 UTC", or in the reader's own zone on a network that can do that. */
void add_utc_date(struct buffer *out, int64_t date);

/* "Mon" and "Feb", numbered as in `struct tm`. */
const struct sentence *weekday_name(int weekday);
const struct sentence *month_name(int month);
