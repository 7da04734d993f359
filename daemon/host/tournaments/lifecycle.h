/* How a tournament runs by itself, by asking its format what comes next:
 *
 *     OPEN → (PAIRING →) PLAYING → BREAK → (PAIRING →) PLAYING → … → over
 */
#pragma once

#include <stdatomic.h>

#include "daemon/host/games/events.h"
#include "daemon/host/tournaments/games.h"
#include "storage/tables/schedule.h"

/* The rows of dispatch/. */

struct host_result host_tournament_timer_due(struct host *host, const struct timer *timer);

#define PAIRING_JOB "pairing"
void pairing_work(const struct job *job, struct buffer *result, const atomic_bool *abandoned);
struct host_result host_pairing_done(struct host *host, const struct job *job, struct bytes result);

/* The follow-up of GAME_ENDED. */
void tournament_follow_game_end(struct host *host, struct host_events *events,
                                const struct game_event *event);

/* Steps for the other use cases, which check first and save afterwards. */

/* The rounds chosen at its creation, or else those that suit the field. */
int tournament_rounds_wanted(const struct loaded_tournament *tournament);
/* Needs `row.seed`. If the field is too small for that many rounds, it plays as many as it can. */
void tournament_start(struct loaded_tournament *tournament, struct host_events *events, int rounds);
/* After something other than a game's end has settled a match. */
void tournament_go_on(struct loaded_tournament *tournament, struct host_events *events);
/* A corrected result can leave a match of several games undecided again. */
void tournament_follow_correction(struct loaded_tournament *tournament, struct host_events *events,
                                  const struct fixture *corrected);
/* After the start. */
void tournament_withdraw(struct loaded_tournament *tournament, struct entrant *entrant, enum presence why);
void tournament_withdraw_absentees(struct loaded_tournament *tournament, struct host_events *events,
                                   struct sequel sequel);
/* Adds no event. */
void tournament_end(struct loaded_tournament *tournament, enum tournament_stage how);
