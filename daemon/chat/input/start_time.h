/* When a tournament is to start, as people type it. */
#pragma once

#include "daemon/chat/input/request.h"

/* Reads one span, such as `90m`, `1h30m` or `2 hours`, and never the clock that may follow it. */
bool take_one_span(struct request *request, int64_t *span);

/* Reads `in 2h`, `at 19:30`, `7pm`, `tomorrow 19:30 +02:00`, `friday 7pm`, `2030-05-01 19:30 UTC` or
 * Discord's <t:SECONDS>. False refuses the command. */
bool take_start_time(struct request *request, int64_t *date);
/* Whether the next words can only be the beginning of one. */
bool is_at_start_time(struct request ahead);
