/* `replay`: a game as an animation, which a worker makes. */
#pragma once

#include <stdatomic.h>

#include "daemon/chat/input/request.h"
#include "storage/tables/schedule.h"

#define REPLAY_JOB "replay"

/* For the request's game, which has begun. */
void replay_order(struct request *request);
void replay_work(const struct job *job, struct buffer *result, const atomic_bool *abandoned);
void replay_finish(struct host *host, const struct job *job, struct bytes result);
