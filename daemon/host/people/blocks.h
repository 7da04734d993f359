/* People whom a person wants nothing from. A block holds in every community, and nothing that the blocked
 * person reads may show it. */
#pragma once

#include "daemon/host/people/refusals.h"

enum { MOST_BLOCKS = 200 };

bool has_blocked(struct host *host, const char *blocker, const char *other);
bool either_has_blocked(struct host *host, const char *one, const char *other);

struct host_result host_block(struct host *host, const struct actor *actor, const struct person *other);
/* With NULL, everyone. */
struct host_result host_unblock(struct host *host, const struct actor *actor, const struct person *other);
