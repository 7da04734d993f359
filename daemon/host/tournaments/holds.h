/* What holds a tournament's play up: a pause, and the review of a round's pairings. Each ends by itself in
 * the end, so that an arbiter who goes away does not stall it. */
#pragma once

#include "daemon/host/tournaments/arbiters.h"
#include "storage/tables/schedule.h"

#define HOLD_TIMER "tournament-hold"

/* Pauses every game, and sets up and pairs nothing. */
struct host_result host_pause_tournament(struct loaded_tournament *tournament, const struct actor *actor,
                                         const char *reason);
struct host_result host_resume_tournament(struct loaded_tournament *tournament, const struct actor *actor,
                                          const char *reason);
/* Ends the review, and sets up the round's games. */
struct host_result host_release_round(struct loaded_tournament *tournament, const struct actor *actor,
                                      const char *reason);
struct host_result host_hold_timer_due(struct host *host, const struct timer *timer);

/* Before a round's pairings are added. True if they are to be reviewed. */
bool tournament_begin_review(struct loaded_tournament *tournament);
/* Pauses or resumes its games to fit its state, and sets the timer. One that is over holds none. */
void tournament_follow_hold(const struct loaded_tournament *tournament, struct host_events *events);
/* While this is so, a new game gets only its number. */
bool tournament_holds_games(const struct loaded_tournament *tournament);
