/* A tournament that repeats. Opening an edition and moving the series on to its date are one transaction, so
 * no date is skipped or opened twice. */
#pragma once

#include "daemon/host/tournaments/calendar_events.h"
#include "storage/tables/schedule.h"

#define SERIES_TIMER "series"

/* Each takes any edition. */

/* No more editions are opened. Those that are open go on. */
struct host_result host_stop_series(struct loaded_tournament *tournament, const struct actor *actor);
/* The latest edition, if it is not over, begins the new season. */
struct host_result host_end_season(struct loaded_tournament *tournament, const struct actor *actor);

/* The rows of dispatch/. */
struct host_result host_edition_due(struct host *host, const struct timer *timer);
void series_follow(struct host *host, struct host_events *events, const struct tournament_event *event);
