/* The keys and limits of the options for dates and round deadlines. Spans are in milliseconds. */
#pragma once

#include "common/calendar.h"
#include "daemon/tournament/state.h"

#define OPTION_CHECK_IN "check-in" /* how long before the start it opens */
#define USUAL_CHECK_IN (15 * MINUTE)
#define SHORTEST_CHECK_IN (5 * MINUTE)
#define LONGEST_CHECK_IN (2 * DAY)

/* The members of a `struct recurrence`. */
#define OPTION_EVERY "every"
#define OPTION_EVERY_TIME "every-time"
#define OPTION_EVERY_ZONE "every-zone"

/* Its rule is NULL if the tournament does not repeat. */
static inline struct recurrence recurrence_in(struct tournament_options options)
{
    const char *zone = option_text(options, OPTION_EVERY_ZONE);
    return (struct recurrence){option_text(options, OPTION_EVERY),
                               option_number(options, OPTION_EVERY_TIME, 0), zone ? zone : UTC_ZONE};
}

#define OPTION_ROUND_TIME "round-time"
#define OPTION_GRACE "grace"
#define OPTION_OVERDUE "overdue" /* one of the rules below */
#define OPTION_PAIR_ON "pair-on"
#define LEAGUE_ROUND_TIME (7 * DAY)
#define SHORTEST_ROUND_TIME (10 * MINUTE)
#define LONGEST_ROUND_TIME (365 * DAY)
#define SHORTEST_GRACE MINUTE

#define OVERDUE_DRAW "draw"
#define OVERDUE_VOID "void"
#define OVERDUE_SLOWER "slower"

/* `adjourn ROUND`: the games of that round that are still open count as draws for now. */
#define ACT_ADJOURN "adjourn"
