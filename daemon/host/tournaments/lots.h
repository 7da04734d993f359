/* Lots that no person's message seeds: a timed start's, and a tied match's. A lot is fair only if its message
 * comes after all that it decides is fixed, so the host posts a notice, and draws from that notice's id:
 *
 *     tournament_call_for_lot → LOT_CALLED → the front end posts it → host_lot_notice_posted
 *
 * A tournament waits for one notice at a time. If that is not delivered, LOT_TIMER has another posted. */
#pragma once

#include "daemon/host/tournaments/events.h"
#include "storage/tables/schedule.h"

static inline bool entries_are_closed(const struct loaded_tournament *tournament)
{
    return tournament->row.stage == STAGE_OPEN && tournament->row.awaited_lot == FIRST_LOT;
}

/* Fixes the field and its ratings, and calls for the first lot. The tournament starts when that is drawn. */
void tournament_close_entries(struct loaded_tournament *tournament, struct host_events *events);
/* Someone has had to go after entries closed. The lot must come after that, so it gets a fresh notice. */
void tournament_close_entries_again(struct loaded_tournament *tournament, struct host_events *events);
/* For a fixture whose sequel is SEQUEL_LOT. */
void tournament_call_for_lot(struct loaded_tournament *tournament, struct host_events *events, int fixture);

/* `notice` is the row's `notices` in the event, and `message` is the id that it was posted under. */
struct host_result host_lot_notice_posted(struct host *host, int64_t number, int64_t notice,
                                          const char *message);
struct host_result host_lot_timer_due(struct host *host, const struct timer *timer);
