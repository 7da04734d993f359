/* The host's timers and jobs. Each kind is a row in schedule.c. */
#pragma once

#include <stdatomic.h>

#include "daemon/host/result.h"
#include "storage/tables/schedule.h"

/* The timer has been cancelled already, so its handler may set it again. */
struct host_result host_timer_due(struct host *host, const struct timer *timer);

/* On a worker: turns a job's detail into its result, and touches nothing else. It may return early once
 * `abandoned` is set; the result is then dropped, and the job runs again after a restart. */
void host_job_work(const struct job *job, struct buffer *result, const atomic_bool *abandoned);
/* Back on the host thread, once the job has been removed. */
struct host_result host_job_done(struct host *host, const struct job *job, struct bytes result);
