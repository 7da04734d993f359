#include "common/crash_guard.h"
#include "common/json.h"
#include "common/log.h"
#include "daemon/engine/admin_commands.h"
#include "daemon/engine/host_thread.h"
#include "daemon/engine/set_aside.h"
#include "storage/tables/inbox.h"
#include "storage/tables/network_state.h"

/* Apart from GUARD_MESSAGE, so that the adapter still reads a message that crashes here, and all of it is
 * kept. */
#define GUARD_HANDLING "handling of"

static struct db *begin_item(struct host_thread *thread)
{
    db_begin_part(thread->host.db);
    return thread->host.db;
}

/* False if the item was refused, and has been undone. */
static bool end_item(struct host_thread *thread, const char *what, const char *which)
{
    struct db *db = thread->host.db;
    bool is_stored = db_end_part(db);
    if (!is_stored) {
        thread->state.refusals++;
        log_error("%s %s could not be stored, and has changed nothing: %s", what, which, db_trouble_text(db));
    }
    arena_free(db_arena(db));
    return is_stored;
}

static void act_on_message(struct host_thread *thread, const struct thread_message *mail,
                           const struct incoming *message)
{
    if (!chat_may_answer(message)) return;
    int64_t age = message->time > 0 ? mail->wall - message->time : 0;
    int64_t received = network_clock_received(&thread->state.clocks[mail->network], mail->steady, age);
    if (inbox_admit(begin_item(thread), message->id, thread->host.date)) {
        thread->state.messages[mail->network]++;
        thread->asked_at = mail->wall;
        chat_hear(&thread->host, thread->throttle, message, received);
        thread->asked_at = 0;
    }
    if (end_item(thread, "the message", message->id)) return;
    if (inbox_admit(begin_item(thread), message->id, thread->host.date))
        chat_apologise(&thread->host, message);
    end_item(thread, "the apology for", message->id);
}

void work_on_message(struct host_thread *thread, const struct thread_message *mail,
                     const struct incoming *message)
{
    struct crash_guard guard;
    bool was_read = crash_guard_enter(&guard, GUARD_MESSAGE, message->id);
    crash_guard_leave(&guard);
    if (crash_guard_enter(&guard, GUARD_HANDLING, message->id) && was_read) {
        act_on_message(thread, mail, message);
    } else {
        if (inbox_admit(begin_item(thread), message->id, thread->host.date))
            set_aside_message(&thread->host, message);
        end_item(thread, "the message", message->id);
    }
    crash_guard_leave(&guard);
}

static void remember_posting(struct host *host, const struct reply *reply, const struct receipt *receipt,
                             bool has_other_games)
{
    struct db *db = host->db;
    if (receipt->message && reply->game)
        (has_other_games ? posted_note_part : posted_note_message)(db, receipt->message, reply->game,
                                                                   host->date);
    if (receipt->thread && reply->game) posted_note_thread(db, receipt->thread, reply->game);
    if (receipt->message && reply->slot) slot_fill(db, reply->channel, reply->slot, receipt->message);
    if (receipt->thread && reply->thread_slot)
        slot_fill(db, reply->channel, reply->thread_slot, receipt->thread);
}

static void take_receipt(struct host_thread *thread, const struct reply *reply, const struct receipt *receipt,
                         bool has_other_games)
{
    struct db *db = begin_item(thread);
    struct crash_guard guard;
    if (!crash_guard_enter_number(&guard, GUARD_REPLY, reply->number)) {
        set_aside_reply(&thread->host, reply);
    } else if (outbox_remove(db, reply->number)) {
        if (receipt->delivery == DELIVERY_DONE)
            remember_posting(&thread->host, reply, receipt, has_other_games);
        chat_delivered(&thread->host, reply, receipt);
    }
    crash_guard_leave(&guard);
    /* It has been sent, whatever else went wrong. */
    if (!end_item(thread, "a receipt from", reply->channel)) outbox_remove(db, reply->number);
}

static bool is_about_several_games(const struct pending_reply *first)
{
    for (const struct pending_reply *part = first->next_part; part; part = part->next_part)
        if (part->reply.game != first->reply.game) return true;
    return false;
}

void work_on_receipts(struct host_thread *thread, const struct thread_message *mail)
{
    for (size_t i = 0; i < mail->batch->receipt_count; i++) {
        const struct receipt *receipt = &mail->batch->receipts[i];
        const struct pending_reply *first = mail->answered[i];
        if (!first) continue;
        lanes_store_rate(&thread->slots[mail->network].lanes, thread->host.db, receipt);
        if (receipt->delivery == DELIVERY_LATER) continue;
        for (const struct pending_reply *part = first; part; part = part->next_part)
            take_receipt(thread, &part->reply, receipt, is_about_several_games(first));
    }
}

static void store_state(struct host_thread *thread, const char *network, const struct batch *batch)
{
    struct db *db = begin_item(thread);
    for (size_t i = 0; i < batch->state_count; i++) {
        const struct state_entry *entry = &batch->state[i];
        if (entry->value.data)
            network_state_put(db, network, entry->key, entry->value);
        else
            network_state_remove(db, network, entry->key);
    }
    end_item(thread, "the state of", network);
}

void work_on_batch_end(struct host_thread *thread, const struct thread_message *mail)
{
    const char *network = thread->slots[mail->network].network->name;
    struct network_clock *clock = &thread->state.clocks[mail->network];
    if (mail->batch->state_count) store_state(thread, network, mail->batch);
    if (!mail->batch->caught_up || thread->plan->is_simulated) return;
    if (!share_is_whole(&thread->slots[mail->network].lease.share))
        shard_clock_caught_up(slot_clock(thread, mail->network), mail->steady);
    else if (network_clock_catch_up(clock, mail->steady))
        clock_store(thread->host.db, network, clock->reading);
}

static void give_up_on_job(struct host_thread *thread, const struct job *job)
{
    struct db *db = begin_item(thread);
    if (job_remove(db, job->number)) set_aside_job(&thread->host, job);
    /* If even that is refused, the job stays claimed and is tried again after a restart. */
    end_item(thread, "setting aside", "a job");
}

bool work_on_claimed_job(struct host_thread *thread, const struct job *job)
{
    struct crash_guard guard;
    bool may_run = crash_guard_enter_number(&guard, GUARD_JOB, job->number);
    crash_guard_leave(&guard);
    if (!may_run) give_up_on_job(thread, job);
    return may_run;
}

void work_on_job_result(struct host_thread *thread, const struct worker *worker)
{
    const struct job *job = &worker->job;
    struct crash_guard guard;
    crash_guard_enter_number(&guard, GUARD_JOB, job->number);
    if (job_remove(begin_item(thread), job->number))
        chat_finish(&thread->host, job, buffer_bytes(&worker->result));
    crash_guard_leave(&guard);
    /* Dropping the job would leave its game or tournament waiting for ever. */
    if (!end_item(thread, "the result of the job", job->kind)) give_up_on_job(thread, job);
}

void work_on_state_request(struct host_thread *thread, struct thread_message *mail)
{
    struct stored_values values =
        network_state_find(thread->host.db, thread->slots[mail->network].network->name, mail->prefix);
    struct arena *arena = &mail->answer_arena;
    arena_free(arena);
    mail->count = values.count;
    mail->entries = arena_allocate(arena, values.count, sizeof *mail->entries);
    for (size_t i = 0; i < values.count; i++) {
        struct bytes value = values.items[i].value;
        mail->entries[i] = (struct state_entry){arena_string(arena, values.items[i].key),
                                                {arena_bytes(arena, value.data, value.length), value.length}};
    }
    arena_free(db_arena(thread->host.db));
}

void work_on_suggestions(struct host_thread *thread, struct thread_message *mail)
{
    struct arena *arena = &mail->answer_arena;
    arena_free(arena);
    struct suggestion *found = NULL;
    begin_item(thread);
    const struct incoming *message = mail->batch->messages;
    struct crash_guard guard;
    bool may_run = crash_guard_enter(&guard, GUARD_HANDLING, message->id);
    size_t count = may_run ? chat_suggest(&thread->host, message, mail->option, mail->typed, &found) : 0;
    crash_guard_leave(&guard);
    struct suggestion *suggestions = arena_allocate(arena, count, sizeof *suggestions);
    for (size_t i = 0; i < count; i++)
        suggestions[i] =
            (struct suggestion){arena_string(arena, found[i].label), arena_string(arena, found[i].value)};
    mail->count = count;
    mail->suggestions = suggestions;
    if (!end_item(thread, "the suggestions for", mail->option)) mail->count = 0;
}

void work_on_admin_request(struct host_thread *thread, struct thread_message *mail)
{
    struct arena *arena = &mail->answer_arena;
    arena_free(arena);
    begin_item(thread);
    struct admin_outcome outcome = admin_answer(&thread->host, admin_groups, thread, mail->admin.request);
    mail->admin.answer = arena_string(arena, outcome.answer);
    mail->admin.change = arena_string(arena, outcome.change);
    if (end_item(thread, "a request from", "`chancellor admin`")) return;
    struct json_object *answer = json_object_new_object();
    json_set_text(answer, "error",
                  arena_format(arena, "nothing has changed: %s", db_trouble_text(thread->host.db)));
    mail->admin.answer = arena_string(arena, json_write(answer));
    mail->admin.change = NULL;
    json_object_put(answer);
}

/* The operator has asked for it, so its earlier crashes are not held against it. */
void work_on_released_message(struct host_thread *thread, const struct incoming *message)
{
    struct host *host = &thread->host;
    if (chat_may_answer(message))
        chat_hear(host, thread->throttle, message, host_clock(host, network_of(host, message->channel)));
}
