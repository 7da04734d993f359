#include "daemon/engine/host_thread.h"
#include "storage/tables/inbox.h"

/* Far longer than any network takes to repeat an event. */
#define INBOX_MEMORY (14 * DAY)
#define PRUNE_EVERY (10 * MINUTE)

struct round {
    size_t notes; /* how many of the backlog it has dealt with */
    bool skips_fsync;
    struct worker *claimed; /* not yet started */
};

static bool is_void(const struct desk *desk, const struct note *note)
{
    const struct post *post = &desk->posts[note->network];
    return note->kind == NOTE_JOB_DONE ? note->worker->is_abandoned
                                       : !post->is_held || note->tenure != post->tenure;
}

/* Returns how much work it was. */
static size_t take_batch(struct desk *desk, const struct note *note)
{
    const struct batch *batch = note->batch;
    part_take_receipts(desk, note);
    for (size_t i = 0; i < batch->message_count && db_trouble(desk->host.db) == DB_FINE; i++)
        part_hear(desk, note, &batch->messages[i]);
    part_end_batch(desk, note);
    return batch->receipt_count + batch->message_count;
}

static size_t take_note(struct desk *desk, struct note *note)
{
    if (note->kind == NOTE_JOB_DONE) desk->progress.busy_workers--;
    if (is_void(desk, note)) return 0;
    switch (note->kind) {
    case NOTE_BATCH: return take_batch(desk, note);
    case NOTE_LOAD_STATE: part_load_state(desk, note); break;
    case NOTE_SUGGEST: part_suggest(desk, note); break;
    case NOTE_JOB_DONE: part_finish_job(desk, note->worker); break;
    case NOTE_CUT_OFF: muster_cut_off(desk, note->network); break;
    case NOTE_MUSTER: muster_hear(desk, note); break;
    default: break;
    }
    return 1;
}

static bool can_claim(const struct desk *desk)
{
    return desk->progress.jobs_may_wait && desk->progress.busy_workers < desk->most_workers &&
           !desk->is_draining && tenure_holds_any(desk);
}

static void claim_jobs(struct desk *desk, struct round *round)
{
    for (struct job job;
         can_claim(desk) && (desk->progress.jobs_may_wait = job_claim(desk->host.db, &job));) {
        struct worker *worker = worker_new(&job);
        worker->next = round->claimed;
        round->claimed = worker;
        desk->progress.busy_workers++;
    }
}

static bool is_time_to_prune(const struct desk *desk)
{
    int64_t since = desk_date(desk) - desk->progress.pruned_at;
    return (since >= PRUNE_EVERY || since < 0) && !desk->is_draining && tenure_holds_any(desk);
}

/* A little in each round, so that nobody waits for it. */
static void prune(struct desk *desk)
{
    int64_t pruned = inbox_prune(desk->host.db, desk->host.date - INBOX_MEMORY, MOST_IN_A_ROUND);
    if (pruned < MOST_IN_A_ROUND) desk->progress.pruned_at = desk->host.date;
}

/* If a power cut undoes a receipt, its reply is offered again under the same key; and if it undoes a clock's
 * reading, the players gain a little time. So a round of nothing else need not wait for the disk. */
static bool skips_fsync(const struct desk *desk)
{
    for (const struct note *note = desk->backlog.first; note; note = note->next)
        if (note->kind == NOTE_JOB_DONE ||
            (note->kind == NOTE_BATCH && (note->batch->message_count || note->batch->state_count)))
            return false;
    return !timers_may_be_due(desk) && !(script_can_go_on(desk) && script_has_more(desk));
}

static void work(struct desk *desk, struct round *round)
{
    size_t done = 0;
    desk->host.date = desk_date(desk);
    for (struct note *note = desk->backlog.first; note && done < MOST_IN_A_ROUND; note = note->next) {
        done += take_note(desk, note);
        round->notes++;
        if (db_trouble(desk->host.db) != DB_FINE) return;
    }
    if (!round->skips_fsync) timers_ring(desk);
    if (!round->skips_fsync || !script_has_more(desk)) script_go_on(desk);
    claim_jobs(desk, round);
    if (is_time_to_prune(desk)) prune(desk);
}

static void answer_lanes(struct desk *desk, const struct note *note)
{
    struct network_vitals *vitals = &desk->vitals->networks[note->network];
    for (size_t i = 0; i < note->batch->receipt_count; i++) {
        const struct receipt *receipt = &note->batch->receipts[i];
        if (!note->parcels[i]) continue;
        vitals->sent += receipt->delivery == DELIVERY_DONE;
        vitals->put_off += receipt->delivery == DELIVERY_LATER;
        vitals->failed += receipt->delivery == DELIVERY_FAILED;
        lanes_answer(&desk->posts[note->network].lanes, note->parcels[i], receipt, note->steady);
    }
}

static void dismiss(struct desk *desk, struct worker *worker)
{
    struct worker **link = &desk->workers;
    while (*link != worker)
        link = &(*link)->next;
    *link = worker->next;
    desk->vitals->jobs += !worker->is_abandoned;
    worker_free(worker);
}

static void conclude_note(struct desk *desk, struct note *note)
{
    bool counts = !is_void(desk, note);
    if (note->kind == NOTE_JOB_DONE) dismiss(desk, note->worker);
    if (note->kind == NOTE_BATCH && counts) answer_lanes(desk, note);
    if (counts && (note->loaded || note->found || (note->kind == NOTE_BATCH && note->batch->stored)))
        mailbox_post(desk->loop_mailbox, note);
    else
        note_free(note);
}

static void show_counts(struct desk *desk)
{
    struct progress *progress = &desk->progress;
    struct vitals *vitals = desk->vitals;
    vitals->commits++;
    vitals->refusals += progress->refusals;
    vitals->timers += progress->timers;
    vitals->workers = (int64_t)progress->busy_workers;
    progress->refusals = progress->timers = 0;
    for (size_t i = 0; i < desk->post_count; i++) {
        vitals->networks[i].messages += progress->messages[i];
        progress->messages[i] = 0;
    }
}

static void conclude(struct desk *desk, struct round *round)
{
    struct progress *progress = &desk->progress;
    show_counts(desk);
    for (; round->notes > 0; round->notes--)
        conclude_note(desk, notes_pop(&desk->backlog));
    if (progress->is_script_over) {
        mailbox_post(desk->loop_mailbox, notes_pop(&desk->scripts));
        progress->heard = 0;
        progress->waited = 0;
        progress->has_jumped = progress->is_script_over = false;
    }
}

bool round_run(struct desk *desk)
{
    struct db *db = desk->host.db;
    struct progress before = desk->progress;
    struct round round = {.skips_fsync = skips_fsync(desk)};
    db_begin_optimistic(db, round.skips_fsync);
    if (db_trouble(db) == DB_FINE) work(desk, &round);
    bool is_stored = db_commit(db);
    arena_free(db_arena(db));
    if (is_stored)
        conclude(desk, &round);
    else
        desk->progress = before;

    for (struct worker *worker; (worker = round.claimed);) {
        round.claimed = worker->next;
        if (!is_stored) {
            worker_free(worker);
            continue;
        }
        worker->next = desk->workers;
        desk->workers = worker;
        /* At the terminal, somebody is waiting for nothing else. */
        worker_start(worker, desk->mailbox, !desk->plan->terminal);
    }
    return is_stored;
}

bool round_is_due(const struct desk *desk)
{
    return desk->backlog.first || script_can_go_on(desk) || timers_may_be_due(desk) || can_claim(desk) ||
           is_time_to_prune(desk);
}

int64_t round_next_date(const struct desk *desk)
{
    int64_t prune_at = desk->progress.pruned_at + PRUNE_EVERY;
    return desk->progress.first_wall_due < prune_at ? desk->progress.first_wall_due : prune_at;
}
