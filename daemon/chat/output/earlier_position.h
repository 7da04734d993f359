/* `board move 12`. The record is replayed by a worker, since a game can be long. */
#pragma once

#include <stdatomic.h>

#include "daemon/chat/output/message_builder.h"
#include "storage/tables/schedule.h"

#define POSITION_JOB "position"

/* After that move of the first player, or with `is_reply` of the second. Move 0 is the start. */
void position_order(struct host *host, const struct game_row *game, int move, bool is_reply,
                    const char *viewer, const struct origin *origin);
void position_work(const struct job *job, struct buffer *result, const atomic_bool *abandoned);
void position_finish(struct host *host, const struct job *job, struct bytes result);
