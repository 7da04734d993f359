/* A tournament's files. Its games are sent in parts: the host thread signs a part's records, and a worker
 * replays them into PGN and packs them. So no file outgrows what a network takes, and play goes on. */
#pragma once

#include <stdatomic.h>

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/tournaments/loaded_tournament.h"
#include "storage/tables/schedule.h"

/* Sends the record and the TRF at once, and starts the job for the games. */
void send_export(const struct loaded_tournament *tournament, const struct origin *origin);

#define EXPORT_JOB "export"
void export_work(const struct job *job, struct buffer *result, const atomic_bool *abandoned);
void export_finish(struct host *host, const struct job *job, struct bytes result);
