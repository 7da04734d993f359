/* Spans, dates, zones and recurrences, as people type them. A time that names no zone is in the sender's. */
#pragma once

#include "common/calendar.h"
#include "daemon/chat/input/request.h"

/* Reads one span, such as `90m`, `1h 30m`, `2 hours and 15 minutes` or `a week`, and never a clock that
 * follows it. */
bool take_one_span(struct request *request, int64_t *span);
/* Reads `Europe/Berlin`, `new york`, `UTC` or `+02:00`. NULL if none is there. */
const char *take_zone(struct request *request);

/* Reads `in 2h`, `at 19:30`, `at 20h`, `7pm tomorrow`, `friday 7pm Europe/Berlin`, `1 May 19:30 +02:00`,
 * `2030-05-01 19:30 UTC` or Discord's <t:SECONDS>. */
bool take_date(struct request *request, int64_t *date);
/* The same, but false refuses the command. */
bool take_start_time(struct request *request, int64_t *date);
/* Whether the next words can only be the beginning of one. */
bool is_at_start_time(struct request ahead);
/* False refuses the command, if the next word is a zone that could not be read. */
bool expect_no_zone(const struct request *request);

/* Reads `every friday 19:30`, `every other tue and thu 7pm Berlin`, `daily at noon` or `every last sunday
 * 15:00`. False refuses the command. */
bool take_recurrence(struct request *request, struct recurrence *recurrence);
bool is_at_recurrence(struct request ahead);
