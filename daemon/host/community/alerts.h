/* Direct messages about open challenges, for those who have asked for them. */
#pragma once

#include "daemon/host/community/events.h"

#define ALERT_LASTS (30 * DAY)
#define ALERT_QUIET HOUR /* between two for one person */

enum { MOST_ALERTED = 10 }; /* by one challenge */

/* Asks for a direct message about open challenges. A NULL variant is every game. */
struct host_result host_ask_for_alerts(struct host *host, const struct actor *actor,
                                       const struct variant *variant);
/* For the actor's channel, or from a direct chat for all. */
struct host_result host_stop_alerts(struct host *host, const struct actor *actor);
/* The follow-up to CHALLENGE_MADE. */
void alerts_follow_challenge(struct host *host, struct host_events *events, const struct game_event *event);
