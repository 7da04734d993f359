#include <inttypes.h>
#include <time.h>

#include "common/log.h"
#include "daemon/chat/input/throttle.h"
#include "daemon/engine/host_thread.h"
#include "daemon/engine/web_port.h"

enum { LOGGED_FROM_MS = 5 };

struct transaction {
    size_t mail_count; /* how many of the backlog it has dealt with */
    int64_t until;     /* steady time after which it takes no more mail */
    bool skips_fsync;
    struct worker *claimed; /* not yet started */
};

static bool is_stale(const struct host_thread *thread, const struct thread_message *mail)
{
    const struct network_slot *slot = &thread->slots[mail->network];
    if (mail->kind == MAIL_ADMIN || mail->kind == MAIL_WEB) return false;
    return mail->kind == MAIL_JOB_DONE
               ? mail->worker->is_abandoned
               : !slot->lease.is_held || mail->lease_generation != slot->lease.generation;
}

/* Returns the number of items. A batch that outlasts the transaction is finished by the next. Its state is
 * stored last, so after a crash the adapter reads it again, and the inbox knows the messages that are done.
 */
static size_t take_batch(struct host_thread *thread, const struct thread_message *mail, int64_t until)
{
    const struct batch *batch = mail->batch;
    size_t *done = &thread->state.batch_messages_done;
    if (*done == 0) work_on_receipts(thread, mail);
    while (*done < batch->message_count && db_trouble(thread->host.db) == DB_FINE) {
        work_on_message(thread, mail, &batch->messages[(*done)++]);
        if (*done < batch->message_count && steady_time() >= until) return *done;
    }
    *done = 0;
    work_on_batch_end(thread, mail);
    return batch->receipt_count + batch->message_count;
}

static size_t take_mail(struct host_thread *thread, struct thread_message *mail, int64_t until)
{
    if (mail->kind == MAIL_JOB_DONE) {
        thread->state.busy_workers--;
        thread->state.busy_in_class[job_class_of(&mail->worker->job)]--;
        thread->state.jobs_may_wait = true;
    }
    if (is_stale(thread, mail)) return thread->state.batch_messages_done = 0;
    switch (mail->kind) {
    case MAIL_BATCH: return take_batch(thread, mail, until);
    case MAIL_LOAD_STATE: work_on_state_request(thread, mail); break;
    case MAIL_SUGGEST: work_on_suggestions(thread, mail); break;
    case MAIL_ADMIN: work_on_admin_request(thread, mail); break;
    case MAIL_WEB: web_port_take(thread, mail); break;
    case MAIL_JOB_DONE: work_on_job_result(thread, mail->worker); break;
    case MAIL_CUT_OFF: shard_clock_stop(slot_clock(thread, mail->network)); break;
    case MAIL_CLOCK_NEWS:
        if (shard_clock_receive(slot_clock(thread, mail->network), mail->news, mail->steady))
            tell_event_loop(thread, MAIL_CATCH_UP, mail->network, NULL);
        break;
    default: break;
    }
    return 1;
}

static bool can_claim(const struct host_thread *thread)
{
    return thread->state.jobs_may_wait && !thread->is_draining && slots_any_held(thread);
}

/* False if no job waits that a worker is free for. */
static bool claim_job(const struct host_thread *thread, struct job *job)
{
    struct db *db = thread->host.db;
    /* One job at a time at the console, so that results come in one order. */
    if (thread->plan->terminal) return thread->state.busy_workers == 0 && job_claim(db, job);
    for (enum job_class class = JOB_QUICK; class < JOB_CLASSES; class ++)
        if (thread->state.busy_in_class[class] < thread->most_workers && job_claim_in_class(db, class, job))
            return true;
    return false;
}

static void claim_jobs(struct host_thread *thread, struct transaction *transaction)
{
    for (struct job job; can_claim(thread) && (thread->state.jobs_may_wait = claim_job(thread, &job));) {
        if (!work_on_claimed_job(thread, &job)) continue;
        struct worker *worker = worker_new(&job, thread->plan->installation);
        worker->next = transaction->claimed;
        transaction->claimed = worker;
        thread->state.busy_workers++;
        thread->state.busy_in_class[job_class_of(&job)]++;
    }
}

/* If a power cut undoes a receipt, its reply is offered again under the same key; and if it undoes a clock's
 * reading, the players gain a little time. So a transaction with nothing else need not wait for the disk. */
static bool skips_fsync(const struct host_thread *thread)
{
    for (const struct thread_message *mail = thread->backlog.first; mail; mail = mail->next)
        if (mail->kind == MAIL_JOB_DONE || mail->kind == MAIL_ADMIN || mail->kind == MAIL_WEB ||
            (mail->kind == MAIL_BATCH && (mail->batch->message_count || mail->batch->state_count)))
            return false;
    return !timers_may_be_due(thread) && !(console_script_can_run(thread) && console_script_has_more(thread));
}

static void work(struct host_thread *thread, struct transaction *transaction)
{
    size_t done = 0;
    thread->host.date = host_thread_date(thread);
    for (struct thread_message *mail = thread->backlog.first; mail && done < MOST_IN_A_TRANSACTION;
         mail = mail->next) {
        done += take_mail(thread, mail, transaction->until);
        if (db_trouble(thread->host.db) != DB_FINE) return;
        if (thread->state.batch_messages_done > 0) break;
        transaction->mail_count++;
        if (steady_time() >= transaction->until) break;
    }
    web_port_charge_outages(thread);
    if (!transaction->skips_fsync) timers_fire(thread);
    if (!transaction->skips_fsync || !console_script_has_more(thread)) console_script_run(thread);
    claim_jobs(thread, transaction);
    if (pruning_is_due(thread)) pruning_run(thread);
    web_port_update(thread);
}

static void count_file(struct host_thread *thread, const struct reply *reply)
{
    const char *person = reply->owner ? reply->owner : reply->direct_to;
    if (person && reply->file.length)
        throttle_count_file(thread->throttle, person, reply->file.length, thread->host.date);
}

static void answer_lanes(struct host_thread *thread, const struct thread_message *mail)
{
    struct network_counters *counters = &thread->counters->networks[mail->network];
    for (size_t i = 0; i < mail->batch->receipt_count; i++) {
        const struct receipt *receipt = &mail->batch->receipts[i];
        if (!mail->answered[i]) continue;
        counters->sent += receipt->delivery == DELIVERY_DONE;
        counters->put_off += receipt->delivery == DELIVERY_LATER;
        counters->failed += receipt->delivery == DELIVERY_FAILED;
        for (const struct pending_reply *part = mail->answered[i]; part; part = part->next_part)
            if (receipt->delivery == DELIVERY_DONE && part->reply.drawing.length && part->reply.owed_since)
                counters_note_board(counters, mail->wall - part->reply.owed_since);
        if (receipt->delivery == DELIVERY_DONE) count_file(thread, &mail->answered[i]->reply);
        lanes_answer(&thread->slots[mail->network].lanes, mail->answered[i], receipt, mail->steady);
    }
}

static void remove_worker(struct host_thread *thread, struct worker *worker)
{
    struct worker **link = &thread->workers;
    while (*link != worker)
        link = &(*link)->next;
    *link = worker->next;
    thread->counters->jobs += !worker->is_abandoned;
    worker_free(worker);
}

static void finish_mail(struct host_thread *thread, struct thread_message *mail)
{
    bool is_current = !is_stale(thread, mail);
    if (mail->kind == MAIL_JOB_DONE) remove_worker(thread, mail->worker);
    if (mail->kind == MAIL_BATCH && is_current) answer_lanes(thread, mail);
    if (mail->kind == MAIL_WEB) web_port_answer(thread, mail);
    if (mail->admin.change) {
        log_warning("admin: %s", mail->admin.change);
        /* The review picks up a pause, or an order to leave. */
        if (thread->review_at) thread->review_at = steady_time();
    }
    if (is_current && (mail->kind == MAIL_ADMIN || mail->loaded || mail->found ||
                       (mail->kind == MAIL_BATCH && mail->batch->stored)))
        mailbox_send(thread->loop_mailbox, mail);
    else
        thread_message_free(mail);
}

static void publish_counts(struct host_thread *thread)
{
    struct transaction_state *state = &thread->state;
    struct counters *counters = thread->counters;
    counters->commits++;
    counters->refusals += state->refusals;
    counters->timers += state->timers;
    counters->workers = (int64_t)state->busy_workers;
    state->refusals = state->timers = 0;
    for (size_t i = 0; i < thread->slot_count; i++) {
        counters->networks[i].messages += state->messages[i];
        state->messages[i] = 0;
    }
}

static void after_commit(struct host_thread *thread, struct transaction *transaction)
{
    struct transaction_state *state = &thread->state;
    throttle_commit(thread->throttle);
    publish_counts(thread);
    for (; transaction->mail_count > 0; transaction->mail_count--)
        finish_mail(thread, mail_queue_pop(&thread->backlog));
    if (state->is_script_over) {
        mailbox_send(thread->loop_mailbox, mail_queue_pop(&thread->console_scripts));
        state->script_lines_done = 0;
        state->script_time_passed = 0;
        state->script_has_jumped = state->is_script_over = false;
    }
}

int64_t thread_cpu_microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

bool transaction_run(struct host_thread *thread)
{
    int64_t began = thread_cpu_microseconds();
    struct db *db = thread->host.db;
    struct transaction_state before = thread->state;
    struct transaction transaction = {.until = steady_time() + SLICE_MS, .skips_fsync = skips_fsync(thread)};
    db_begin_optimistic(db, transaction.skips_fsync);
    if (db_trouble(db) == DB_FINE) work(thread, &transaction);
    bool is_stored = db_commit(db);
    arena_free(db_arena(db));
    web_port_end_transaction(thread, is_stored);
    if (is_stored) {
        after_commit(thread, &transaction);
    } else {
        thread->state = before;
        throttle_roll_back(thread->throttle);
    }

    for (struct worker *worker; (worker = transaction.claimed);) {
        transaction.claimed = worker->next;
        if (!is_stored) {
            worker_free(worker);
            continue;
        }
        worker->next = thread->workers;
        thread->workers = worker;
        /* At the console, run at normal priority. */
        worker_start(worker, thread->mailbox, !thread->plan->terminal);
    }
    /* Reading the thread's CPU time is a system call, and reading the steady time is not. */
    bool was_long = steady_time() - (transaction.until - SLICE_MS) >= LOGGED_FROM_MS;
    int64_t spent = was_long ? (thread_cpu_microseconds() - began) / 1000 : 0;
    if (spent >= LOGGED_FROM_MS) log_debug("a transaction took %" PRId64 " ms of CPU", spent);
    return is_stored;
}

bool transaction_is_due(const struct host_thread *thread)
{
    return thread->backlog.first || console_script_can_run(thread) || timers_may_be_due(thread) ||
           can_claim(thread) || pruning_is_due(thread) || web_port_due(thread) <= steady_time();
}

int64_t transaction_next_date(const struct host_thread *thread)
{
    int64_t prune_at = pruning_next_date(thread);
    return thread->state.first_wall_due < prune_at ? thread->state.first_wall_due : prune_at;
}
