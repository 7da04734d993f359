/* One job, on a thread of its own that lasts as long as the job. */
#pragma once

#include <stdatomic.h>

#include "daemon/engine/installation.h"
#include "daemon/engine/mailbox.h"
#include "storage/tables/schedule.h"

struct worker {
    struct worker *next;
    struct arena arena;
    struct job job;
    const struct installation *installation; /* for a job that reads the database */
    struct buffer result;                    /* to be read once its MAIL_JOB_DONE has come */

    atomic_bool is_abandoned;
    bool is_low_priority, has_thread;
    pthread_t thread;
    struct mailbox *mailbox;
};

/* Copies the job. */
NEVER_NULL struct worker *worker_new(const struct job *job, const struct installation *installation);
/* It sends a MAIL_JOB_DONE when it ends. */
void worker_start(struct worker *worker, struct mailbox *mailbox, bool is_low_priority);
/* Abandons the job if it is running, and waits for that. */
void worker_free(struct worker *worker);
