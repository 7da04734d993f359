/* `replay`: a game as an animation, which a worker makes. */
#pragma once

#include <stdatomic.h>

#include "daemon/chat/output/message_builder.h"
#include "storage/tables/schedule.h"

#define REPLAY_JOB "replay"

/* For a game that has begun. False if one is being made already. */
bool replay_order(struct host *host, const struct game_row *game, const char *viewer,
                  const struct origin *origin);
void replay_work(const struct job *job, struct buffer *result, const atomic_bool *abandoned);
void replay_finish(struct host *host, const struct job *job, struct bytes result);
