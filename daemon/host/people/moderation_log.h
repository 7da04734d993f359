/* The log of what a community's moderators, organisers and arbiters have done with their powers. */
#pragma once

#include "common/moment.h"
#include "daemon/host/actor.h"
#include "daemon/host/host.h"
#include "storage/tables/moderation.h"

#define MODERATION_LOG_KEPT (365 * DAY)

/* Call it from the use case, once the act is certain. Nothing is logged of a direct chat. */
void moderation_log(struct host *host, const struct actor *actor, struct moderation_act act);
/* The same, for an act in that community, from wherever it was asked. */
void moderation_log_in(struct host *host, const char *community, struct person by, struct moderation_act act);
