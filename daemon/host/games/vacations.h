/* Vacations, which stop a person's per-turn clocks, out of an allowance for each year. */
#pragma once

#include "daemon/host/result.h"
#include "storage/tables/schedule.h"

#define VACATION_TIMER "vacation" /* its subject is the moment that a vacation ends */

struct vacation_standing {
    int64_t remaining; /* of the current vacation; 0 if there is none */
    int64_t allowance; /* what is left to take, besides that */
};

struct vacation_standing vacation_standing(struct host *host, const char *person);

/* Makes the actor's vacation end `span` from now, whether or not they are on one already. */
struct host_result host_take_vacation(struct host *host, const struct actor *actor, int64_t span);
/* Unused time goes back to the allowance. */
struct host_result host_end_vacation(struct host *host, const struct actor *actor);
struct host_result host_vacation_over(struct host *host, const struct timer *timer);
