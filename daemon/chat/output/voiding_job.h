/* The rest of a long `void`, a batch for each job, so that it holds up no game. One message tells the total.
 */
#pragma once

#include <stdatomic.h>

#include "daemon/host/moderation/voiding.h"
#include "storage/tables/schedule.h"

#define VOID_JOB "void"

void voiding_go_on(struct host *host, const struct actor *actor, struct void_order order);

/* A worker has nothing to do: the batch needs the database, and so is done when the job comes back. */
void voiding_work(const struct job *job, struct buffer *result, const atomic_bool *abandoned);
void voiding_finish(struct host *host, const struct job *job, struct bytes result);
