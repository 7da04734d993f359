/* Use cases for time: a clock starts, a reminder falls due, a flag falls. */
#pragma once

#include "daemon/host/games/events.h"
#include "storage/tables/schedule.h"

/* The prompt for that revision, with any commitment in it, has reached game_awaited_seat(). This starts the
 * clock. It does nothing if the game has gone on. */
void host_prompt_shown(struct host *host, struct game_row *game, int64_t revision);

/* A request counts from when the network received it. If the actor's time had run out by then, this ends the
 * game and refuses, even though the timer has yet to ring. */
struct host_result host_check_deadline(struct host *host, struct loaded_game *loaded,
                                       const struct actor *actor);

/* For GAME_TIMER. */
struct host_result host_deadline_due(struct host *host, const struct timer *timer);

/* The games that still wait for a turn of which that person has been reminded. */
struct own_games overdue_games_of(struct host *host, const char *person);
