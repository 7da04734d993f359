/* Who may moderate a community. */
#pragma once

#include "daemon/host/people/refusals.h"

/* These change nothing. A ban does not take a moderator's right to read or to lift one, or else one moderator
 * could lock out all the others. */
struct host_result moderator_check(struct host *host, const struct actor *actor);
/* The same, for an act against that person. It needs a moderator who is not banned. `reason` may be NULL. */
struct host_result moderator_check_sanction(struct host *host, const struct actor *actor,
                                            const struct person *person, const char *reason);
struct host_result reason_check(struct host *host, const char *reason);
