/* Tournaments, as the rest of chat sees them. */
#pragma once

#include <stdatomic.h>

#include "daemon/chat/commands.h"
#include "storage/tables/schedule.h"

extern const struct command tournament_commands[];

/* For a timed start, and then for each break. */
#define TOURNAMENT_TIMER "tournament"
void tournament_ring(struct host *host, const struct timer *timer);

#define PAIRING_JOB "pairing"
void pairing_work(const struct job *job, struct buffer *result, const atomic_bool *abandoned);
void pairing_finish(struct host *host, const struct job *job, struct bytes result);

#define EXPORT_JOB "export"
void export_work(const struct job *job, struct buffer *result, const atomic_bool *abandoned);
void export_finish(struct host *host, const struct job *job, struct bytes result);

/* For every game that is over, once it has been saved and its ending told. */
void tournament_hear_ending(struct host *host, const struct loaded_game *loaded);
