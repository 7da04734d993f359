/* Use cases for time: a clock starts, a reminder falls due, a flag falls. */
#pragma once

#include "daemon/host/games/events.h"
#include "storage/tables/schedule.h"

/* That revision, with any commitment in its prompt, has been shown to game_awaited_seat(). This starts the
 * clock, if the grace has not run out first. It does nothing if the game has gone on. */
void host_prompt_shown(struct host *host, struct game_row *game, int64_t revision);

/* A request counts from when the network received it. If the actor's time had run out by then, the flag
 * falls and this refuses, even though the timer has yet to ring. */
struct host_result host_check_deadline(struct host *host, struct loaded_game *loaded,
                                       const struct actor *actor);

/* For GAME_TIMER. */
struct host_result host_deadline_due(struct host *host, const struct timer *timer);

/* The games that still wait for a turn of which that person has been reminded. */
struct own_games overdue_games_of(struct host *host, const char *person);
