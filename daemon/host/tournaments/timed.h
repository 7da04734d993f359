/* How a tournament runs when its format `is_timed`. It stays PLAYING from its start until its time is up.
 *
 * A result changes two scorecards and sets the tournament's timer, which pairs whoever is waiting by then.
 * Neither step reads the fixtures, so neither slows as they add up. */
#pragma once

#include "daemon/host/tournaments/games.h"
#include "storage/tables/schedule.h"

/* The rows of dispatch/. */
#define TIME_UP_TIMER "time up"
struct host_result host_time_up(struct host *host, const struct timer *timer);
#define STANDINGS_TIMER "standings"
struct host_result host_standings_due(struct host *host, const struct timer *timer);

static inline bool timed_is_running(const struct loaded_tournament *tournament)
{
    return tournament->state.format->is_timed && tournament->row.stage == STAGE_PLAYING;
}

int64_t timed_duration(const struct loaded_tournament *tournament);
/* On the clock of the channel's network, which stands still while the host is down or cut off. */
int64_t timed_time_left(const struct loaded_tournament *tournament);

/* Steps for the state machine. */

void timed_start(struct loaded_tournament *tournament, struct host_events *events);
/* These two need only the tournament's row, and save it. */
struct host_result timed_timer_due(struct loaded_tournament *tournament);
void timed_take_result(struct loaded_tournament *tournament, struct host_events *events,
                       struct fixture *fixture, const struct game_event *ended);
/* After a use case that read the whole state: it may have changed a result, or who is present. */
void timed_follow_change(const struct loaded_tournament *tournament);
void timed_stop(const struct loaded_tournament *tournament);
