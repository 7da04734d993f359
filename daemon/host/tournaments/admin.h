/* What managers and moderators do: start, cancel and correct. */
#pragma once

#include "daemon/host/tournaments/events.h"
#include "daemon/host/tournaments/refusals.h"

/* The actor's message seeds the lots. `rounds` is 0 for those chosen at its creation, or else the usual. */
struct host_result host_start_tournament(struct loaded_tournament *tournament, const struct actor *actor,
                                         int rounds);
/* Games that have not begun are aborted. The others may be played out, and do not count. */
struct host_result host_cancel_tournament(struct loaded_tournament *tournament, const struct actor *actor);
/* Changes what the fixture with that number counts as. Its game's record and the ratings stay. */
struct host_result host_correct_result(struct loaded_tournament *tournament, const struct actor *actor,
                                       int fixture_number, enum fixture_result result);

/* Its two steps, which a ruling shares. The event has the pairing with its new result, and who changes it. */
enum tournament_reason check_new_result(const struct loaded_tournament *tournament,
                                        const struct fixture *fixture, enum fixture_result result);
void tournament_correct(struct loaded_tournament *tournament, struct host_events *events,
                        struct tournament_event event);
