/* The computer's turns and hints, as jobs. A job holds the position and nothing else of the game. */
#pragma once

#include <stdatomic.h>

#include "daemon/host/games/loaded_game.h"
#include "storage/tables/schedule.h"

#define THINK_JOB "think"
#define HINT_JOB "hint"
#define THINKING_TIMER "thinking"

void set_computer_thinking(struct host *host, const struct loaded_game *loaded);
/* Around the short time for which a person's turn waits to be told with the computer's. */
void await_thinking(struct host *host, const struct game_row *game);
void stop_awaiting_thinking(struct host *host, const struct game_row *game);
void ring_for_thinking(struct host *host, const struct timer *timer);

void think(const struct job *job, struct buffer *result, const atomic_bool *abandoned);
void finish_thinking(struct host *host, const struct job *job, struct bytes result);
void finish_hint(struct host *host, const struct job *job, struct bytes result);
