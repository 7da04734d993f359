/* Vacations, which stop a person's per-turn clocks, out of an allowance for each year. */
#pragma once

#include "daemon/host/host.h"

struct vacation_standing {
    int64_t remaining; /* of the vacation in hand; 0 if there is none */
    int64_t allowance; /* what is left to take, besides that */
};

struct vacation_standing vacation_standing(struct host *host, const char *person);
/* Makes the vacation end `span` from now, which the allowance must cover; 0 ends it. Unused time goes back.
 */
void vacation_set(struct host *host, const char *person, int64_t span);
