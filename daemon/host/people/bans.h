/* Whether a community's moderators have banned someone. ../moderation/ makes and lifts bans. */
#pragma once

#include "daemon/host/people/refusals.h"

bool is_banned(struct host *host, const char *community, const char *person);
/* Changes nothing. For a request of that person's own. */
struct host_result ban_check(struct host *host, const char *community, const char *person);
