/* What a tournament's organisers and arbiters do, in the moderators' log. */
#pragma once

#include "daemon/host/tournaments/events.h"

void tournament_log(const struct loaded_tournament *tournament, const struct actor *actor,
                    const char *command);
/* Logs the acts that have an event of their own. */
void logged_acts_follow(struct host *host, struct host_events *events, const struct tournament_event *event);
