/* Spans of time and dates, as unworded text. Sentences get them through DURATION(), SHORT_DURATION() and
 * DATE(). */
#pragma once

#include "common/buffer.h"

/* The two largest units, rounded down: "2d 4h", "35m", "9m 58s". */
void add_short_duration(struct buffer *out, int64_t span);
/* In words where one unit says it exactly ("3 days", "90 minutes"), and otherwise short. */
void add_duration(struct buffer *out, int64_t span);
/* "Mon 3 Feb, 19:00 Europe/Berlin". */
void add_local_date(struct buffer *out, int64_t date, const char *zone);
/* The same in UTC, marked so that chat or the network can put it in the reader's own zone. */
void add_utc_date(struct buffer *out, int64_t date);
