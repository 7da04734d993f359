/* A round that must end by a date: two warnings, then the arbiters, and after the grace the tournament's
 * rule. */
#pragma once

#include "daemon/host/games/events.h"
#include "daemon/host/tournaments/calendar_events.h"
#include "storage/tables/schedule.h"

#define ROUND_TIMER "round"

/* 0 if its rounds have no deadline. */
int64_t round_time_of(const struct loaded_tournament *tournament);
int64_t round_grace_of(const struct loaded_tournament *tournament);
/* One of the OVERDUE_ rules. */
const char *overdue_rule_of(const struct loaded_tournament *tournament);
/* When the last round that was paired ends, or 0. */
int64_t round_ends(const struct loaded_tournament *tournament);
/* The break that would begin now. A league's lasts until its round's date. */
int64_t tournament_break_time(const struct loaded_tournament *tournament);

/* The rows of dispatch/. */
struct host_result host_round_timer_due(struct host *host, const struct timer *timer);
void round_deadlines_follow(struct host *host, struct host_events *events,
                            const struct tournament_event *event);
/* The follow-up of TURN_PLAYED. */
void round_deadlines_follow_turn(struct host *host, struct host_events *events,
                                 const struct game_event *event);
