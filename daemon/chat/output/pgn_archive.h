/* `pgn all`: a person's finished games as PGN. Each job takes a few more records and queues the next, so the
 * host's thread never reads many at once. */
#pragma once

#include <stdatomic.h>

#include "daemon/chat/output/message_builder.h"
#include "storage/tables/schedule.h"

#define PGN_ARCHIVE_JOB "archive"

/* `channel` is NULL for all. `newest` is the last game that it covers. False if that is under way already. */
bool pgn_archive_order(struct host *host, const char *person, const char *channel, int64_t newest,
                       const struct origin *origin);
void pgn_archive_work(const struct job *job, struct buffer *result, const atomic_bool *abandoned);
void pgn_archive_finish(struct host *host, const struct job *job, struct bytes result);
