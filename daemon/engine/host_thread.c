#include "daemon/engine/host_thread.h"

#include <poll.h>
#include <stdlib.h>

#include "common/crash_guard.h"
#include "common/duration.h"
#include "common/language.h"
#include "common/log.h"
#include "common/strings.h"
#include "daemon/engine/state_keys.h"
#include "daemon/engine/web_port.h"
#include "storage/tables/cluster.h"

#define FIRST_PAUSE 100
#define LONGEST_PAUSE (2 * SECOND)
/* The date can jump while we sleep. */
#define LONGEST_SLEEP MINUTE

#define AGE_CHECK_EVERY (5 * SECOND)

enum { TERMINAL_REPLIES_AT_ONCE = 512 };

int64_t host_thread_date(const struct host_thread *thread)
{
    return thread->plan->is_simulated ? thread->state.simulated_date : wall_time();
}

void tell_event_loop(struct host_thread *thread, enum mail_kind kind, size_t index, struct send_batch *batch)
{
    struct thread_message *mail = thread_message_new(kind);
    mail->network = index;
    mail->lease_generation = thread->slots[index].lease.generation;
    mail->send_batch = batch;
    mailbox_send(thread->loop_mailbox, mail);
}

void host_thread_halt(struct host_thread *thread, const char *format, ...)
{
    struct thread_message *mail = thread_message_new(MAIL_HALTED);
    struct buffer reason = {.arena = &mail->arena};
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&reason, format, arguments);
    va_end(arguments);
    mail->reason = buffer_text(&reason);
    thread->is_halted = true;
    mailbox_send(thread->loop_mailbox, mail);
}

struct network_slot *held_slot(struct host_thread *thread, const char *network)
{
    for (size_t i = 0; i < thread->slot_count; i++)
        if (thread->slots[i].lease.is_held && same_text(thread->slots[i].network->name, network))
            return &thread->slots[i];
    return NULL;
}

static int64_t read_clock(void *context, const char *network)
{
    struct host_thread *thread = context;
    if (same_text(network, WALL_CLOCK)) return thread->host.date;
    const struct network_slot *slot = held_slot(thread, network);
    return slot ? network_clock_read(&thread->state.clocks[slot - thread->slots], steady_time())
                : clock_reading(thread->host.db, network);
}

static void on_reply(void *context, struct reply *reply)
{
    struct host_thread *thread = context;
    struct network_slot *slot = held_slot(thread, reply->network);
    reply->owed_since = thread->asked_at ? thread->asked_at : wall_time();
    if (!reply->lane) return;
    if (!slot || !lanes_carry(&slot->lanes, reply)) {
        announce_reply(thread, reply);
        return;
    }
    if (slot->network->is_terminal) {
        reply->lane = "";
        if (!reply->cause) reply->cause = console_script_line(thread);
    }
    lanes_wake(&slot->lanes, reply->lane, reply->urgency, reply->answer_token != NULL);
}

static void on_timer(void *context, const struct timer *timer)
{
    timers_notice(context, timer);
}

static void on_job(void *context)
{
    ((struct host_thread *)context)->state.jobs_may_wait = true;
}

static void send_state_keys(struct host_thread *thread, size_t index)
{
    struct thread_message *mail = thread_message_new(MAIL_STATE_KEYS);
    mail->network = index;
    mail->state_keys = state_keys_derive(thread->keys, thread->slots[index].network);
    mailbox_send(thread->loop_mailbox, mail);
}

bool host_thread_reload_keys(struct host_thread *thread, struct problem *problem)
{
    struct keyring *keys = installation_open_keys(thread->plan->installation, thread->host.db, problem);
    if (!keys) return false;
    keyring_close(thread->keys);
    thread->host.keys = thread->keys = keys;
    for (size_t i = 0; i < thread->slot_count; i++)
        send_state_keys(thread, i);
    log_info("reloaded; new games are signed with key %u, %s", keyring_newest(keys)->number,
             keyring_newest(keys)->public_key_hex);
    return true;
}

static void reload(struct host_thread *thread, struct thread_message *mail)
{
    if (mail->settings) {
        settings_free(thread->reloaded);
        thread->host.settings = thread->reloaded = mail->settings;
        default_language_set(language_named(settings_text(mail->settings, "games.language")));
        mail->settings = NULL;
    }
    struct problem problem;
    if (!thread->is_halted && !host_thread_reload_keys(thread, &problem))
        log_error("the keys were not reloaded: %s", problem.text);
}

static void drain(struct host_thread *thread)
{
    thread->is_draining = true;
    for (struct worker *worker = thread->workers; worker; worker = worker->next)
        worker->is_abandoned = true;
}

static void sort_mail(struct host_thread *thread, struct thread_message *mail)
{
    struct network_slot *slot = &thread->slots[mail->network];
    switch (mail->kind) {
    case MAIL_RELOAD: reload(thread, mail); break;
    case MAIL_GIVEN_UP: slot->has_given_up = true; break;
    case MAIL_STOP: thread->is_stopping = true; /* fall through */
    case MAIL_DRAIN: drain(thread); break;
    default: {
        bool is_script = mail->kind == MAIL_BATCH && slot->network->is_terminal && mail->batch->stored;
        mail_queue_push(is_script ? &thread->console_scripts : &thread->backlog, mail);
        return;
    }
    }
    thread_message_free(mail);
}

static void record_failure(struct host_thread *thread)
{
    struct db *db = thread->host.db;
    struct failure *failure = &thread->failure;
    int64_t now = steady_time();
    if (db_trouble(db) == DB_CONFLICT) {
        thread->counters->conflicts++;
        return;
    }
    thread->counters->failed_commits++;
    thread->counters->is_database_failing = true;
    if (db_trouble(db) == DB_DAMAGED) {
        host_thread_halt(thread, "the database is damaged (%s) and has been left as it is; restore a backup",
                         db_trouble_text(db));
        return;
    }
    if (!failure->since)
        *failure = (struct failure){.since = now, .logged_at = now - MINUTE, .pause = FIRST_PAUSE};
    if (now - failure->logged_at >= MINUTE) {
        failure->logged_at = now;
        log_error("cannot use the database: %s. Nothing is lost: messages wait and clocks stand still until "
                  "it works again",
                  db_trouble_text(db));
    }
    failure->retry_at = now + failure->pause;
    failure->pause = failure->pause < LONGEST_PAUSE / 2 ? failure->pause * 2 : LONGEST_PAUSE;
    for (size_t i = 0; i < thread->slot_count; i++)
        network_clock_distrust(&thread->state.clocks[i], failure->retry_at);
}

static void record_success(struct host_thread *thread)
{
    if (!thread->failure.since) return;
    log_warning("the database works again, after %s",
                duration_short(steady_time() - thread->failure.since).text);
    thread->failure = (struct failure){0};
    thread->counters->is_database_failing = false;
}

static bool can_send(const struct host_thread *thread)
{
    for (size_t i = 0; i < thread->slot_count; i++)
        if (lanes_can_send(&thread->slots[i].lanes)) return !thread->is_stopping;
    return false;
}

/* On a quiet host, waking another thread for one board costs nearly as much as drawing it. */
static bool is_only_work(const struct host_thread *thread, const struct outbox_lanes *lanes,
                         const struct send_batch *batch)
{
    return batch->count == 1 && lanes->in_flight == 1 && !thread->backlog.first && !can_send(thread);
}

static bool send_replies(struct host_thread *thread)
{
    struct db *db = thread->host.db;
    db_begin_reading(db);
    for (size_t i = 0; i < thread->slot_count; i++) {
        struct outbox_lanes *lanes = &thread->slots[i].lanes;
        while (lanes_can_send(lanes) && !lanes->choosing && db_trouble(db) == DB_FINE) {
            arena_free(db_arena(db));
            struct send_batch *batch = lanes_send(lanes, db);
            if (!batch) continue;
            send_batch_add_secrets(batch, thread->keys);
            if (is_only_work(thread, lanes, batch)) send_batch_draw(batch, thread->plan->draw_defaults);
            tell_event_loop(thread, MAIL_SEND, i, batch);
        }
    }
    bool is_fine = db_commit(db);
    for (size_t i = 0; i < thread->slot_count && is_fine; i++)
        is_fine = lanes_choose(&thread->slots[i].lanes, db);
    return is_fine;
}

static bool has_work(const struct host_thread *thread)
{
    return slots_review_is_due(thread) || transaction_is_due(thread) || can_send(thread);
}

static void work(struct host_thread *thread)
{
    bool is_fine = (!slots_review_is_due(thread) || slots_review(thread)) &&
                   (!transaction_is_due(thread) || transaction_run(thread)) &&
                   (!can_send(thread) || send_replies(thread));
    if (is_fine)
        record_success(thread);
    else
        record_failure(thread);
}

/* Keeps the date of the oldest waiting reply for the metrics, without a query for each reply. Returns the
 * steady time at which it is next due. */
static int64_t watch_outbox_age(struct host_thread *thread, size_t index, int64_t now)
{
    struct network_slot *slot = &thread->slots[index];
    _Atomic int64_t *oldest = &thread->counters->networks[index].oldest_reply;
    struct db *db = thread->host.db;
    if (table_count(&slot->lanes.by_name) == 0) {
        *oldest = 0;
        slot->age_check_at = now + AGE_CHECK_EVERY;
        return NEVER;
    }
    if (!*oldest) *oldest = wall_time();
    if (now < slot->age_check_at) return slot->age_check_at;
    slot->age_check_at = now + AGE_CHECK_EVERY;
    if (thread->failure.since || thread->is_halted) return slot->age_check_at;
    db_begin_reading(db);
    int64_t since = outbox_owed_since(db, slot->network->name);
    if (db_commit(db)) *oldest = since ? since : wall_time();
    arena_free(db_arena(db));
    return slot->age_check_at;
}

/* A network's periodic work outside transactions. Returns the steady time at which it is next due. */
static int64_t tick_slot(struct host_thread *thread, size_t index, int64_t now)
{
    struct network_slot *slot = &thread->slots[index];
    struct network_clock *clock = &thread->state.clocks[index];
    if (slot->lease.is_held && slot->has_given_up && !thread->backlog.first && !thread->is_halted) {
        slot_close(thread, index);
        lease_unlock(&slot->lease, thread->host.db);
    }
    int64_t tick_at = lanes_tick(&slot->lanes, now);
    if (network_clock_ask_at(clock) <= now) {
        clock->asked_at = now;
        tell_event_loop(thread, MAIL_CATCH_UP, index, NULL);
    }
    struct network_counters *counters = &thread->counters->networks[index];
    counters->is_held = slot->lease.is_held;
    counters->is_standing_by = slot->is_standing_by;
    counters->is_caught_up = clock->is_running;
    counters->waiting_lanes = (int64_t)table_count(&slot->lanes.by_name);

    thread->counters->are_clocks_paused = clock->is_paused;

    int64_t check_at = watch_outbox_age(thread, index, now);
    if (check_at < tick_at) tick_at = check_at;
    int64_t ask_at = network_clock_ask_at(clock);
    return tick_at < ask_at ? tick_at : ask_at;
}

static int64_t sleep_time(struct host_thread *thread)
{
    int64_t now = steady_time();
    int64_t spare = thread->review_at < now + LONGEST_SLEEP && !thread->is_draining ? thread->review_at - now
                                                                                    : LONGEST_SLEEP;
    for (size_t i = 0; i < thread->slot_count; i++) {
        int64_t again = tick_slot(thread, i, now);
        if (again < now + spare) spare = again - now;
    }
    if (web_port_due(thread) < now + spare) spare = web_port_due(thread) - now;
    if (thread->is_halted) return LONGEST_SLEEP;
    if (has_work(thread)) return thread->failure.retry_at - now;
    int64_t date = host_thread_date(thread);
    int64_t next = transaction_next_date(thread);
    return !thread->plan->is_simulated && next > date && next < date + spare ? next - date : spare;
}

static void tell_if_drained(struct host_thread *thread)
{
    if (!thread->is_draining || thread->has_drained || has_work(thread)) return;
    for (size_t i = 0; i < thread->slot_count; i++)
        if (thread->slots[i].lanes.in_flight) return;
    thread->has_drained = true;
    tell_event_loop(thread, MAIL_DRAINED, 0, NULL);
}

static void wait_for_mail(struct host_thread *thread)
{
    slots_poll_cluster(thread);
    int64_t spare = sleep_time(thread);
    tell_if_drained(thread);
    if (spare > 0) {
        thread->counters->busy_since = 0;
        struct pollfd sources[] = {
            {.fd = thread->mailbox->wake_fd, .events = POLLIN},
            {.fd = thread->is_halted ? -1 : cluster_socket(thread->host.db), .events = POLLIN}};
        poll(sources, COUNT_OF(sources), (int)spare);
    }
    thread->counters->busy_since = steady_time();
    struct mail_queue received = mailbox_collect(thread->mailbox);
    for (struct thread_message *mail; (mail = mail_queue_pop(&received));)
        sort_mail(thread, mail);
}

static void *run(void *context)
{
    struct host_thread *thread = context;
    crash_guard_watch_thread(true);
    while (!thread->is_stopping) {
        if (!thread->is_halted && steady_time() >= thread->failure.retry_at && has_work(thread)) work(thread);
        wait_for_mail(thread);
    }
    while (thread->backlog.first && !thread->is_halted && transaction_run(thread))
        continue;
    crash_guard_watch_thread(false);
    return NULL;
}

static size_t worker_count(const struct engine_plan *plan)
{
    int64_t asked = settings_integer(plan->installation->settings, "daemon.workers");
    if (asked) return (size_t)asked;
    /* At least two, so that one job that takes far longer than expected does not hold up its class. */
    unsigned cores = uv_available_parallelism();
    return cores > 3 ? cores - 1 : 2;
}

void host_thread_start(struct host_thread *thread, struct db *db, struct keyring *keys)
{
    thread->keys = keys;
    thread->host = (struct host){.db = db,
                                 .keys = keys,
                                 .settings = thread->plan->installation->settings,
                                 .draws_pictures = thread->plan->draw_defaults.pictures,
                                 .read_clock = read_clock,
                                 .context = thread,
                                 .page = thread->host.page};
    thread->throttle = throttle_new();
    thread->most_workers = worker_count(thread->plan);
    thread->state.first_wall_due = NEVER;
    for (struct network_slot *slot = thread->slots; slot < thread->slots + thread->slot_count; slot++) {
        slot->lanes =
            (struct outbox_lanes){.network = slot->network->name,
                                  .share = &slot->lease.share,
                                  .most_at_once = slot->network->is_terminal ? TERMINAL_REPLIES_AT_ONCE : 1,
                                  .draw_defaults = thread->plan->draw_defaults};
        lanes_clear(&slot->lanes);
    }
    db_watch(db, &(struct db_watcher){on_reply, on_timer, on_job, thread, web_port_note_change});
    if (pthread_create(&thread->id, NULL, run, thread) != 0) abort();
}

void host_thread_join(struct host_thread *thread)
{
    pthread_join(thread->id, NULL);
    for (struct worker *worker; (worker = thread->workers);) {
        thread->workers = worker->next;
        worker_free(worker);
    }
    mail_queue_free(&thread->backlog);
    mail_queue_free(&thread->console_scripts);
    for (size_t i = 0; i < thread->slot_count; i++)
        lanes_clear(&thread->slots[i].lanes);
    throttle_free(thread->throttle);
    settings_free(thread->reloaded);
    keyring_close(thread->keys);
}
