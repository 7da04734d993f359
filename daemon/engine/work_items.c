#include "common/log.h"
#include "daemon/engine/host_thread.h"
#include "storage/tables/inbox.h"
#include "storage/tables/network_state.h"

static struct db *begin_part(struct desk *desk)
{
    db_begin_part(desk->host.db);
    return desk->host.db;
}

/* False if the part was refused, and has been undone. */
static bool end_part(struct desk *desk, const char *what, const char *which)
{
    struct db *db = desk->host.db;
    bool stands = db_end_part(db);
    if (!stands) {
        desk->progress.refusals++;
        log_error("%s %s could not be stored, and has changed nothing: %s", what, which, db_trouble_text(db));
    }
    arena_free(db_arena(db));
    return stands;
}

void part_hear(struct desk *desk, const struct note *note, const struct incoming *message)
{
    if (!chat_may_answer(message)) return;
    int64_t age = message->time > 0 ? note->wall - message->time : 0;
    int64_t received = network_clock_received(&desk->progress.clocks[note->network], note->steady, age);
    if (inbox_admit(begin_part(desk), message->id, desk->host.date)) {
        desk->progress.messages[note->network]++;
        chat_hear(&desk->host, desk->throttle, message, received);
    }
    if (end_part(desk, "the message", message->id)) return;
    if (inbox_admit(begin_part(desk), message->id, desk->host.date)) chat_apologise(&desk->host, message);
    end_part(desk, "the apology for", message->id);
}

static void remember_posting(struct db *db, const struct reply *reply, const struct receipt *receipt)
{
    if (receipt->message && reply->game) posted_note(db, receipt->message, reply->game);
    if (receipt->thread && reply->game) posted_note(db, receipt->thread, reply->game);
    if (receipt->message && reply->slot) slot_fill(db, reply->channel, reply->slot, receipt->message);
    if (receipt->thread && reply->thread_slot)
        slot_fill(db, reply->channel, reply->thread_slot, receipt->thread);
}

static void take_receipt(struct desk *desk, const struct reply *reply, const struct receipt *receipt)
{
    struct db *db = begin_part(desk);
    if (outbox_remove(db, reply->number)) {
        if (receipt->delivery == DELIVERY_DONE) remember_posting(db, reply, receipt);
        chat_delivered(&desk->host, reply, receipt);
    }
    /* It has been sent, whatever else went wrong. */
    if (!end_part(desk, "a receipt from", reply->channel)) outbox_remove(db, reply->number);
}

void part_take_receipts(struct desk *desk, const struct note *note)
{
    for (size_t i = 0; i < note->batch->receipt_count; i++) {
        const struct receipt *receipt = &note->batch->receipts[i];
        if (note->parcels[i] && receipt->delivery != DELIVERY_LATER)
            take_receipt(desk, &note->parcels[i]->reply, receipt);
    }
}

static void store_state(struct desk *desk, const char *network, const struct batch *batch)
{
    struct db *db = begin_part(desk);
    for (size_t i = 0; i < batch->state_count; i++) {
        const struct state_entry *entry = &batch->state[i];
        if (entry->value.data)
            network_state_put(db, network, entry->key, entry->value);
        else
            network_state_remove(db, network, entry->key);
    }
    end_part(desk, "the state of", network);
}

void part_end_batch(struct desk *desk, const struct note *note)
{
    const char *network = desk->posts[note->network].network->name;
    struct network_clock *clock = &desk->progress.clocks[note->network];
    if (note->batch->state_count) store_state(desk, network, note->batch);
    if (!note->batch->caught_up || desk->plan->is_simulated) return;
    if (!share_is_whole(&desk->posts[note->network].share))
        muster_caught_up(desk, note);
    else if (network_clock_catch_up(clock, note->steady))
        clock_store(desk->host.db, network, clock->reading);
}

void part_finish_job(struct desk *desk, const struct worker *worker)
{
    struct db *db = begin_part(desk);
    if (job_remove(db, worker->job.number))
        chat_finish(&desk->host, &worker->job, buffer_bytes(&worker->result));
    if (!end_part(desk, "the result of the job", worker->job.kind)) job_remove(db, worker->job.number);
}

void part_load_state(struct desk *desk, struct note *note)
{
    struct stored_values values =
        network_state_find(desk->host.db, desk->posts[note->network].network->name, note->prefix);
    note->count = values.count;
    note->entries = arena_allocate(&note->arena, values.count, sizeof *note->entries);
    for (size_t i = 0; i < values.count; i++) {
        struct bytes value = values.items[i].value;
        note->entries[i] =
            (struct state_entry){arena_string(&note->arena, values.items[i].key),
                                 {arena_bytes(&note->arena, value.data, value.length), value.length}};
    }
    arena_free(db_arena(desk->host.db));
}

void part_suggest(struct desk *desk, struct note *note)
{
    struct suggestion *suggestions = arena_allocate(&note->arena, MOST_SUGGESTIONS, sizeof *suggestions);
    begin_part(desk);
    note->count = chat_suggest(&desk->host, note->batch->messages, note->option, note->typed, suggestions);
    for (size_t i = 0; i < note->count; i++)
        suggestions[i] = (struct suggestion){arena_string(&note->arena, suggestions[i].label),
                                             arena_string(&note->arena, suggestions[i].value)};
    note->suggestions = suggestions;
    if (!end_part(desk, "the suggestions for", note->option)) note->count = 0;
}
