/* Finding an opponent. A seek is a challenge to anyone that has MARK_SEEK, by which its maker lets the
 * community's other channels find it. */
#pragma once

#include "daemon/host/community/events.h"
#include "storage/tables/game_searches.h"

#define ALERT_LASTS (30 * DAY)
#define ALERT_QUIET HOUR /* between two for one person */

enum { MOST_ALERTED = 10 }; /* by one challenge */

/* Takes the oldest challenge on those terms that the actor can, or else makes one. */
struct host_result host_seek(struct host *host, const struct actor *actor, const struct variant *variant,
                             struct time_control control, bool is_rated);
/* Cancels the actor's challenges in their channel that host_seek() could find. */
struct host_result host_stop_seeking(struct host *host, const struct actor *actor);
/* The challenges that host_seek() could find for the actor, on any terms. */
struct own_games seeks_in_view(struct host *host, const struct actor *actor, int64_t most);

/* Asks for a direct message about open challenges. A NULL variant is every game. */
struct host_result host_ask_for_alerts(struct host *host, const struct actor *actor,
                                       const struct variant *variant);
/* For the actor's channel, or from a direct chat for all. */
struct host_result host_stop_alerts(struct host *host, const struct actor *actor);
/* The follow-up to CHALLENGE_MADE. */
void alerts_follow_challenge(struct host *host, struct host_events *events, const struct game_event *event);
