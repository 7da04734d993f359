#include "daemon/engine/host_thread.h"

#include <poll.h>
#include <stdlib.h>

#include "common/duration.h"
#include "common/log.h"
#include "common/strings.h"
#include "storage/tables/cluster.h"

#define FIRST_PAUSE 100
#define LONGEST_PAUSE (2 * SECOND)
/* The date can jump while we sleep. */
#define LONGEST_SLEEP MINUTE

enum { TERMINAL_REPLIES_AT_ONCE = 512 };

int64_t desk_date(const struct desk *desk)
{
    return desk->plan->is_simulated ? desk->progress.simulated_date : wall_time();
}

void desk_tell(struct desk *desk, enum note_kind kind, size_t post, struct consignment *consignment)
{
    struct note *note = note_new(kind);
    note->network = post;
    note->tenure = desk->posts[post].tenure;
    note->consignment = consignment;
    mailbox_post(desk->loop_mailbox, note);
}

void desk_halt(struct desk *desk, const char *format, ...)
{
    struct note *note = note_new(NOTE_HALTED);
    struct buffer reason = {.arena = &note->arena};
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&reason, format, arguments);
    va_end(arguments);
    note->reason = buffer_text(&reason);
    desk->is_halted = true;
    mailbox_post(desk->loop_mailbox, note);
}

struct post *desk_post(struct desk *desk, const char *network)
{
    for (size_t i = 0; i < desk->post_count; i++)
        if (desk->posts[i].is_held && same_text(desk->posts[i].network->name, network))
            return &desk->posts[i];
    return NULL;
}

static int64_t read_clock(void *context, const char *network)
{
    struct desk *desk = context;
    if (same_text(network, WALL_CLOCK)) return desk->host.date;
    const struct post *post = desk_post(desk, network);
    return post ? network_clock_read(&desk->progress.clocks[post - desk->posts], steady_time())
                : clock_reading(desk->host.db, network);
}

static void on_reply(void *context, struct reply *reply)
{
    struct desk *desk = context;
    struct post *post = desk_post(desk, reply->network);
    if (!reply->lane) return;
    if (!post || !lanes_carry(&post->lanes, reply)) {
        tenure_announce(desk, reply);
        return;
    }
    if (post->network->is_terminal) {
        reply->lane = "";
        if (!reply->cause) reply->cause = script_line(desk);
    }
    lanes_wake(&post->lanes, reply->lane, reply->answer_token != NULL);
}

static void on_timer(void *context, const struct timer *timer)
{
    timers_notice(context, timer);
}

static void on_job(void *context)
{
    ((struct desk *)context)->progress.jobs_may_wait = true;
}

bool desk_reload_keys(struct desk *desk, struct problem *problem)
{
    struct keyring *keys = installation_open_keys(desk->plan->installation, desk->host.db, problem);
    if (!keys) return false;
    keyring_close(desk->keys);
    desk->host.keys = desk->keys = keys;
    log_info("reloaded; new games are signed with key %u, %s", keyring_newest(keys)->number,
             keyring_newest(keys)->public_key_hex);
    return true;
}

static void reload(struct desk *desk, struct note *note)
{
    if (note->settings) {
        settings_free(desk->reloaded);
        desk->host.settings = desk->reloaded = note->settings;
        note->settings = NULL;
    }
    struct problem problem;
    if (!desk->is_halted && !desk_reload_keys(desk, &problem))
        log_error("the keys were not reloaded: %s", problem.text);
}

static void drain(struct desk *desk)
{
    desk->is_draining = true;
    for (struct worker *worker = desk->workers; worker; worker = worker->next)
        worker->is_abandoned = true;
}

static void sort_note(struct desk *desk, struct note *note)
{
    struct post *post = &desk->posts[note->network];
    switch (note->kind) {
    case NOTE_RELOAD: reload(desk, note); break;
    case NOTE_GIVEN_UP: post->has_given_up = true; break;
    case NOTE_STOP: desk->is_stopping = true; /* fall through */
    case NOTE_DRAIN: drain(desk); break;
    default: {
        bool is_script = note->kind == NOTE_BATCH && post->network->is_terminal && note->batch->stored;
        notes_push(is_script ? &desk->scripts : &desk->backlog, note);
        return;
    }
    }
    note_free(note);
}

static void note_failure(struct desk *desk)
{
    struct db *db = desk->host.db;
    struct failure *failure = &desk->failure;
    int64_t now = steady_time();
    if (db_trouble(db) == DB_CONFLICT) {
        desk->vitals->conflicts++;
        return;
    }
    desk->vitals->failed_commits++;
    desk->vitals->is_database_failing = true;
    if (db_trouble(db) == DB_DAMAGED) {
        desk_halt(desk, "the database is damaged (%s) and has been left as it is; restore a backup",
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
    for (size_t i = 0; i < desk->post_count; i++)
        network_clock_distrust(&desk->progress.clocks[i], failure->retry_at);
}

static void note_success(struct desk *desk)
{
    if (!desk->failure.since) return;
    log_warning("the database works again, after %s",
                duration_short(steady_time() - desk->failure.since).text);
    desk->failure = (struct failure){0};
    desk->vitals->is_database_failing = false;
}

static bool can_send(const struct desk *desk)
{
    for (size_t i = 0; i < desk->post_count; i++)
        if (lanes_can_send(&desk->posts[i].lanes)) return !desk->is_stopping;
    return false;
}

/* On a quiet host, waking another thread for one board costs nearly as much as drawing it. */
static bool is_alone(const struct desk *desk, const struct lanes *lanes,
                     const struct consignment *consignment)
{
    return consignment->count == 1 && lanes->under_way == 1 && !desk->backlog.first && !can_send(desk);
}

static bool send_replies(struct desk *desk)
{
    struct db *db = desk->host.db;
    db_begin_reading(db);
    for (size_t i = 0; i < desk->post_count; i++) {
        struct lanes *lanes = &desk->posts[i].lanes;
        while (lanes_can_send(lanes) && db_trouble(db) == DB_FINE) {
            arena_free(db_arena(db));
            struct consignment *consignment = lanes_send(lanes, db);
            if (!consignment) continue;
            if (is_alone(desk, lanes, consignment)) consignment_draw(consignment, desk->plan->manner);
            desk_tell(desk, NOTE_SEND, i, consignment);
        }
    }
    return db_commit(db);
}

static bool has_work(const struct desk *desk)
{
    return tenure_is_due(desk) || round_is_due(desk) || can_send(desk);
}

static void work(struct desk *desk)
{
    bool is_fine = (!tenure_is_due(desk) || tenure_review(desk)) &&
                   (!round_is_due(desk) || round_run(desk)) && (!can_send(desk) || send_replies(desk));
    if (is_fine)
        note_success(desk);
    else
        note_failure(desk);
}

/* Does for a network what needs no database, and returns the steady time at which to look again. */
static int64_t tend(struct desk *desk, size_t index, int64_t now)
{
    struct post *post = &desk->posts[index];
    struct network_clock *clock = &desk->progress.clocks[index];
    if (post->is_held && post->has_given_up && !desk->backlog.first && !desk->is_halted) {
        tenure_end(desk, index);
        tenure_let_go(desk, index, post->share.last);
    }
    int64_t tend_at = lanes_tend(&post->lanes, now);
    if (network_clock_ask_at(clock) <= now) {
        clock->asked_at = now;
        desk_tell(desk, NOTE_CATCH_UP, index, NULL);
    }
    struct network_vitals *vitals = &desk->vitals->networks[index];
    vitals->is_held = post->is_held;
    vitals->is_standing_by = post->is_standing_by;
    vitals->is_caught_up = clock->is_running;
    vitals->waiting_lanes = (int64_t)table_count(&post->lanes.by_name);

    int64_t ask_at = network_clock_ask_at(clock);
    return tend_at < ask_at ? tend_at : ask_at;
}

static int64_t time_to_spare(struct desk *desk)
{
    int64_t now = steady_time();
    int64_t spare =
        desk->review_at < now + LONGEST_SLEEP && !desk->is_draining ? desk->review_at - now : LONGEST_SLEEP;
    for (size_t i = 0; i < desk->post_count; i++) {
        int64_t again = tend(desk, i, now);
        if (again < now + spare) spare = again - now;
    }
    if (desk->is_halted) return LONGEST_SLEEP;
    if (has_work(desk)) return desk->failure.retry_at - now;
    int64_t date = desk_date(desk);
    int64_t next = round_next_date(desk);
    return !desk->plan->is_simulated && next > date && next < date + spare ? next - date : spare;
}

static void tell_if_drained(struct desk *desk)
{
    if (!desk->is_draining || desk->has_drained || has_work(desk)) return;
    for (size_t i = 0; i < desk->post_count; i++)
        if (desk->posts[i].lanes.under_way) return;
    desk->has_drained = true;
    desk_tell(desk, NOTE_DRAINED, 0, NULL);
}

static void wait_for_mail(struct desk *desk)
{
    tenure_listen(desk);
    int64_t spare = time_to_spare(desk);
    tell_if_drained(desk);
    if (spare > 0) {
        desk->vitals->busy_since = 0;
        struct pollfd sources[] = {
            {.fd = desk->mailbox->bell, .events = POLLIN},
            {.fd = desk->is_halted ? -1 : cluster_socket(desk->host.db), .events = POLLIN}};
        poll(sources, COUNT_OF(sources), (int)spare);
    }
    desk->vitals->busy_since = steady_time();
    struct notes mail = mailbox_collect(desk->mailbox);
    for (struct note *note; (note = notes_pop(&mail));)
        sort_note(desk, note);
}

static void *run(void *context)
{
    struct desk *desk = context;
    while (!desk->is_stopping) {
        if (!desk->is_halted && steady_time() >= desk->failure.retry_at && has_work(desk)) work(desk);
        wait_for_mail(desk);
    }
    while (desk->backlog.first && !desk->is_halted && round_run(desk))
        continue;
    return NULL;
}

static size_t worker_count(const struct engine_plan *plan)
{
    /* One at the terminal, so that results come in one order. */
    if (plan->terminal) return 1;
    int64_t asked = settings_integer(plan->installation->settings, "daemon.workers");
    if (asked) return (size_t)asked;
    /* At least two, so that one long job does not hold up all the short ones. */
    unsigned cores = uv_available_parallelism();
    return cores > 3 ? cores - 1 : 2;
}

static bool may_show_actions(const struct engine_plan *plan)
{
    for (const struct network *const *network = plan->networks; *network; network++)
        if ((*network)->shows_actions) return true;
    /* Another daemon's network may. */
    return plan->installation->postgres;
}

void desk_start(struct desk *desk, struct db *db, struct keyring *keys)
{
    desk->keys = keys;
    desk->host = (struct host){.db = db,
                               .keys = keys,
                               .settings = desk->plan->installation->settings,
                               .has_no_taps = !may_show_actions(desk->plan),
                               .draws_pictures = desk->plan->manner.pictures,
                               .read_clock = read_clock,
                               .context = desk};
    desk->throttle = throttle_new();
    desk->most_workers = worker_count(desk->plan);
    desk->progress.first_wall_due = NEVER;
    for (struct post *post = desk->posts; post < desk->posts + desk->post_count; post++)
        post->lanes =
            (struct lanes){.network = post->network->name,
                           .share = &post->share,
                           .most_at_once = post->network->is_terminal ? TERMINAL_REPLIES_AT_ONCE : 1};
    db_watch(db, &(struct db_watcher){on_reply, on_timer, on_job, desk});
    if (pthread_create(&desk->thread, NULL, run, desk) != 0) abort();
}

void desk_join(struct desk *desk)
{
    pthread_join(desk->thread, NULL);
    for (struct worker *worker; (worker = desk->workers);) {
        desk->workers = worker->next;
        worker_free(worker);
    }
    notes_free(&desk->backlog);
    notes_free(&desk->scripts);
    for (size_t i = 0; i < desk->post_count; i++)
        lanes_clear(&desk->posts[i].lanes);
    throttle_free(desk->throttle);
    settings_free(desk->reloaded);
    keyring_close(desk->keys);
}
