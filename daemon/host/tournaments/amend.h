/* Changing a tournament's terms after its creation. */
#pragma once

#include "daemon/host/tournaments/create.h"

/* What is 0 stays as it is. These three can change only before the start; each option's kind says when it
 * can. */
struct amendment {
    struct time_control control;
    int rounds;
    int64_t starts;
    struct tournament_options options;
    const char *reason; /* optional */
};

/* Makes all of the changes, or none. */
struct host_result host_amend_tournament(struct loaded_tournament *tournament, const struct actor *actor,
                                         struct amendment amendment);
