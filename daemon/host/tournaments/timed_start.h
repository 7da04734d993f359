/* What leads up to a start at a set time: reminders, the check-in, and a start that the host has missed. */
#pragma once

#include "daemon/host/tournaments/calendar_events.h"
#include "storage/tables/schedule.h"

#define START_REMINDER_TIMER "start reminder"
#define CHECK_IN_TIMER "check-in"
/* A start or an agreed time that the host reaches later than this has been missed. */
#define LATEST_START (5 * MINUTE)

struct host_result host_check_in(struct loaded_tournament *tournament, const struct actor *actor);
/* The date from which entrants can check in, or 0 if they need not. */
int64_t check_in_opens(const struct loaded_tournament *tournament);

bool start_is_missed(const struct loaded_tournament *tournament);
/* Whether its first games are live, and begin at once. */
bool needs_players_at_start(const struct loaded_tournament *tournament);
/* Whether the network could show in time the turns of its first games, if they had that clock. */
bool first_games_fit_network(const struct loaded_tournament *tournament, struct time_control control);
/* Puts the start back, or calls the tournament off. */
void miss_start(struct loaded_tournament *tournament, struct host_events *events);
/* When the time has come. Drops those who have not checked in, and returns true; or, if the host has missed
 * the time, puts the start back or calls it off. It also calls off one that the network cannot carry. */
bool timed_start_goes_ahead(struct loaded_tournament *tournament, struct host_events *events);

/* The rows of dispatch/. */
struct host_result host_start_reminder_due(struct host *host, const struct timer *timer);
struct host_result host_check_in_half_over(struct host *host, const struct timer *timer);
void timed_start_follow(struct host *host, struct host_events *events, const struct tournament_event *event);
