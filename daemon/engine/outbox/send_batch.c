#include "daemon/engine/outbox/send_batch.h"

#include <stdlib.h>

#include "common/crash_guard.h"
#include "common/log.h"
#include "common/strings.h"
#include "daemon/chat/chat.h"
#include "daemon/chat/output/network_extras.h"
#include "daemon/chat/output/page_links.h"
#include "daemon/chat/output/votes.h"
#include "daemon/engine/outbox/merged_message.h"
#include "storage/tables/commitments.h"

enum { REPLY_WEIGHT = 4096, PICTURE_WEIGHT = 28 * 1024 };

static struct outgoing outgoing_of(const struct reply *reply)
{
    return (struct outgoing){
        .number = reply->number,
        .key = reply->key,
        .game = reply->game,
        .community = reply->community,
        .channel = reply->channel,
        .thread = reply->thread,
        .thread_name = reply->thread_name,
        .direct_to = reply->direct_to,
        .reply_to = reply->reply_to,
        .confirmation = reply->confirmation,
        .cause = reply->cause,
        .answer_token = reply->answer_token,
        .shows_cause = same_text(reply->purpose, PURPOSE_PRESS),
        .is_private = reply->is_private,
        .needs_date = same_text(reply->purpose, PURPOSE_COMMITMENT),
        .is_turn = reply->urgency <= URGENCY_NEWS,
        .language = language_named(reply->language),
        .text = reply->text,
        .file = {reply->file, reply->file_name, reply->file_type, reply->file_width, reply->file_height},
    };
}

static void prepare_reply(struct db *db, const struct reply *reply, struct pending_reply *pending)
{
    struct outgoing *outgoing = &pending->outgoing;
    pending->reply = *reply;
    *outgoing = outgoing_of(reply);
    const char *thread = reply->thread_slot ? slot_message(db, reply->channel, reply->thread_slot) : NULL;
    if (thread) {
        outgoing->thread = thread;
        outgoing->thread_name = NULL;
    }
    if (reply->slot) outgoing->replaces = slot_message(db, reply->channel, reply->slot);
    struct crash_guard guard;
    pending->keeps_crashing = !crash_guard_enter_number(&guard, GUARD_REPLY, reply->number);
    if (reply->actions.length && !pending->keeps_crashing)
        outgoing->actions = chat_actions(db_arena(db), reply->actions, &outgoing->action_count);
    crash_guard_leave(&guard);
    outgoing_fit_to_network(outgoing, db);
}

/* Returns the first part. One that keeps crashing is taken alone, so that only it is set aside. */
static struct pending_reply *join_parts(struct pending_reply *parts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (parts[i].keeps_crashing) return &parts[i];
    for (size_t i = 1; i < count; i++)
        parts[i - 1].next_part = &parts[i];
    return parts;
}

struct send_batch *send_batch_new(struct db *db, struct replies replies, bool are_merged)
{
    struct arena *arena = db_arena(db);
    struct pending_reply *pending = arena_allocate(arena, replies.count, sizeof *pending);
    for (size_t i = 0; i < replies.count; i++)
        prepare_reply(db, &replies.items[i], &pending[i]);
    if (replies.count == 0 || db_trouble(db) != DB_FINE) return NULL;

    struct send_batch *batch = allocate(1, sizeof *batch);
    *batch = (struct send_batch){.references = 1,
                                 .arena = *arena,
                                 .pending = are_merged ? join_parts(pending, replies.count) : pending,
                                 .count = are_merged ? 1 : replies.count};
    *arena = (struct arena){0};
    for (size_t i = 0; i < replies.count; i++) {
        const struct reply *reply = &pending[i].reply;
        pending[i].batch = batch;
        batch->weight += REPLY_WEIGHT + reply->file.length + (reply->drawing.length ? PICTURE_WEIGHT : 0);
    }
    return batch;
}

static void add_secret(struct send_batch *batch, struct pending_reply *pending, const struct keyring *keys)
{
    if (same_text(pending->reply.purpose, PURPOSE_LINK))
        pending->outgoing.text = pending->reply.text =
            with_link_secret(&batch->arena, keys, pending->reply.text);
}

void send_batch_add_secrets(struct send_batch *batch, const struct keyring *keys)
{
    for (size_t i = 0; i < batch->count; i++)
        for (struct pending_reply *part = &batch->pending[i]; part; part = part->next_part)
            add_secret(batch, part, keys);
}

struct send_batch *send_batch_retain(struct send_batch *batch)
{
    batch->references++;
    return batch;
}

void send_batch_release(struct send_batch *batch)
{
    if (--batch->references > 0) return;
    arena_free(&batch->arena);
    free(batch);
}

bool send_batch_needs_drawing(const struct send_batch *batch)
{
    for (size_t i = 0; i < batch->count && !batch->is_drawn; i++)
        if (batch->pending[i].reply.drawing.length || batch->pending[i].next_part) return true;
    return false;
}

static void paint(struct arena *arena, struct pending_reply *pending)
{
    struct picture picture;
    if (!drawing_to_png(pending->reply.drawing, pending->outgoing.language, &picture)) return;
    pending->outgoing.picture = (struct sent_picture){
        .png = {arena_bytes(arena, picture.png.data, picture.png.length), picture.png.length},
        .width = picture.width,
        .height = picture.height,
        .alt_text = arena_string(arena, picture.alt),
    };
    picture_free(&picture);
}

/* A game's next board would probably crash as this one did, so the whole game falls back to text. */
static void paint_guarded(struct arena *arena, struct pending_reply *pending)
{
    const struct reply *reply = &pending->reply;
    struct crash_guard guard;
    if (crash_guard_enter_number(&guard, reply->game ? "picture of game" : "picture of reply",
                                 reply->game ? reply->game : reply->number))
        paint(arena, pending);
    else
        log_error("the %s has crashed the daemon twice, so it is sent as text", guard.name);
    crash_guard_leave(&guard);
}

bool reply_is_drawn_as_picture(const struct reply *reply, struct draw_defaults draw_defaults)
{
    return !reply->file_name && (reply->look ? same_text(reply->look, LOOK_PICTURE) : draw_defaults.pictures);
}

static void draw(struct arena *arena, struct pending_reply *pending, struct draw_defaults draw_defaults)
{
    const struct reply *reply = &pending->reply;
    struct buffer text = {.arena = arena};
    if (!drawing_to_lines(reply->drawing, pending->outgoing.language,
                          same_text(reply->look, LOOK_LETTERS) ? TEXT_LETTERS : draw_defaults.text, &text)) {
        log_error("a reply to %s holds a damaged drawing, and is sent without it", reply->channel);
        return;
    }
    pending->outgoing.drawing = buffer_text(&text);
    if (reply_is_drawn_as_picture(reply, draw_defaults)) paint_guarded(arena, pending);
}

static void draw_guarded(struct arena *arena, struct pending_reply *pending,
                         struct draw_defaults draw_defaults)
{
    if (!pending->reply.drawing.length || pending->keeps_crashing || part_has_older_board(pending)) return;
    struct crash_guard guard;
    if (crash_guard_enter_number(&guard, "drawing of reply", pending->reply.number))
        draw(arena, pending, draw_defaults);
    else
        log_error("the %s has crashed the daemon twice, so it is left out", guard.name);
    crash_guard_leave(&guard);
}

void send_batch_draw(struct send_batch *batch, struct draw_defaults draw_defaults)
{
    for (struct pending_reply *first = batch->pending; first < batch->pending + batch->count; first++) {
        struct pending_reply *part = first;
        do
            draw_guarded(&batch->arena, part, draw_defaults);
        while ((part = part->next_part));
        if (!first->next_part) continue;
        struct crash_guard guard;
        crash_guard_enter_number(&guard, GUARD_REPLY, first->reply.number);
        first->outgoing = merged_message(&batch->arena, first);
        crash_guard_leave(&guard);
    }
    batch->is_drawn = true;
}
