#include "daemon/engine/worker.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common/crash_guard.h"
#include "common/log.h"
#include "daemon/engine/set_aside.h"

/* The longer a job, the more of the processor it leaves to others. */
static const int worker_nice[JOB_CLASSES] = {[JOB_QUICK] = 2, [JOB_MEDIUM] = 6, [JOB_LONG] = 12};

struct worker *worker_new(const struct job *job, const struct installation *installation)
{
    struct worker *worker = allocate(1, sizeof *worker);
    worker->job = *job;
    worker->installation = installation;
    worker->job.kind = arena_string(&worker->arena, job->kind);
    worker->job.owner = arena_string(&worker->arena, job->owner);
    worker->job.detail.data = arena_bytes(&worker->arena, job->detail.data, job->detail.length);
    return worker;
}

static void read_database(struct worker *worker, job_reader *reader)
{
    struct problem problem;
    struct db *db = installation_open_db(worker->installation, DB_READER, &problem);
    if (db) {
        db_begin_reading(db);
        reader(db, &worker->job, &worker->result);
    }
    if (!db || !db_commit(db)) {
        log_warning("a '%s' job cannot read the database: %s", worker->job.kind,
                    db ? db_trouble_text(db) : problem.text);
        buffer_free(&worker->result);
    }
    db_close(db);
}

static void *work(void *context)
{
    struct worker *worker = context;
    struct crash_guard guard;
    crash_guard_enter_number(&guard, GUARD_JOB, worker->job.number);
    /* On Linux each thread has a priority of its own. */
    id_t self = (id_t)gettid();
    if (worker->is_low_priority)
        setpriority(PRIO_PROCESS, self,
                    getpriority(PRIO_PROCESS, self) + worker_nice[job_class_of(&worker->job)]);
    job_reader *reader = chat_job_reader(&worker->job);
    if (reader)
        read_database(worker, reader);
    else
        chat_work(&worker->job, &worker->result, &worker->is_abandoned);
    crash_guard_leave(&guard);
    struct thread_message *mail = thread_message_new(MAIL_JOB_DONE);
    mail->worker = worker;
    mailbox_send(worker->mailbox, mail);
    return NULL;
}

void worker_start(struct worker *worker, struct mailbox *mailbox, bool is_low_priority)
{
    worker->mailbox = mailbox;
    worker->is_low_priority = is_low_priority;
    worker->has_thread = pthread_create(&worker->thread, NULL, work, worker) == 0;
    if (worker->has_thread) return;
    /* No thread could be made, so do the job on this one. */
    worker->is_low_priority = false;
    work(worker);
}

void worker_free(struct worker *worker)
{
    worker->is_abandoned = true;
    if (worker->has_thread) pthread_join(worker->thread, NULL);
    buffer_free(&worker->result);
    arena_free(&worker->arena);
    free(worker);
}
