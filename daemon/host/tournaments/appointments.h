/* How the two players of a league game agree when to play. Until then the game has only its number. At the
 * agreed time it is set up, and whoever does not say `ready` forfeits, as in any tournament. */
#pragma once

#include "daemon/host/tournaments/calendar_events.h"
#include "storage/tables/schedule.h"

#define APPOINTMENT_TIMER "appointment"

enum { MOST_OFFERS_OF_TIMES = 10 }; /* by one player for one game */

/* A player's game that waits for its time. */
struct arrangement {
    struct fixture fixture;
    enum seat seat;
    struct appointment appointment;
};

/* Changes nothing. */
enum tournament_reason check_arrangement(const struct loaded_tournament *tournament,
                                         const struct actor *actor, struct arrangement *found);
/* How far ahead an offered time must be to count against a forfeit. */
int64_t fair_notice_of(const struct loaded_tournament *tournament);

/* Replaces the actor's earlier offer. If the opponent has offered one of these times, it is agreed. A time
 * that was agreed before stands until another is. */
struct host_result host_offer_times(struct loaded_tournament *tournament, const struct actor *actor,
                                    const int64_t *times, int count);
struct host_result host_accept_time(struct loaded_tournament *tournament, const struct actor *actor,
                                    int64_t time);

/* The row of dispatch/. Its subject is the game. */
struct host_result host_appointment_due(struct host *host, const struct timer *timer);
