#include "daemon/engine/outbox/send_batch.h"

#include <stdlib.h>

#include "common/log.h"
#include "common/strings.h"
#include "daemon/chat/chat.h"

enum { PARCEL_WEIGHT = 4096, PICTURE_WEIGHT = 28 * 1024 };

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
        .cause = reply->cause,
        .answer_token = reply->answer_token,
        .is_private = reply->is_private,
        .text = reply->text,
        .file = {reply->file, reply->file_name, reply->file_type, reply->file_width, reply->file_height},
    };
}

static void wrap(struct db *db, const struct reply *reply, struct parcel *parcel)
{
    struct outgoing *outgoing = &parcel->outgoing;
    parcel->reply = *reply;
    *outgoing = outgoing_of(reply);
    const char *thread = reply->thread_slot ? slot_message(db, reply->channel, reply->thread_slot) : NULL;
    if (thread) {
        outgoing->thread = thread;
        outgoing->thread_name = NULL;
    }
    if (reply->slot) outgoing->replaces = slot_message(db, reply->channel, reply->slot);
    if (reply->actions.length)
        outgoing->actions = chat_actions(db_arena(db), reply->actions, &outgoing->action_count);
}

struct consignment *consignment_load(struct db *db, const char *network, const char *lane, size_t most)
{
    struct arena *arena = db_arena(db);
    struct replies replies = outbox_front(db, network, lane, most);
    struct parcel *parcels = arena_allocate(arena, replies.count, sizeof *parcels);
    for (size_t i = 0; i < replies.count; i++)
        wrap(db, &replies.items[i], &parcels[i]);
    if (replies.count == 0 || db_trouble(db) != DB_FINE) return NULL;

    struct consignment *consignment = allocate(1, sizeof *consignment);
    *consignment =
        (struct consignment){.shares = 1, .arena = *arena, .parcels = parcels, .count = replies.count};
    *arena = (struct arena){0};
    for (size_t i = 0; i < replies.count; i++) {
        const struct reply *reply = &parcels[i].reply;
        parcels[i].consignment = consignment;
        consignment->weight +=
            PARCEL_WEIGHT + reply->file.length + (reply->drawing.length ? PICTURE_WEIGHT : 0);
    }
    return consignment;
}

struct consignment *consignment_share(struct consignment *consignment)
{
    consignment->shares++;
    return consignment;
}

void consignment_release(struct consignment *consignment)
{
    if (--consignment->shares > 0) return;
    arena_free(&consignment->arena);
    free(consignment);
}

bool consignment_needs_drawing(const struct consignment *consignment)
{
    for (size_t i = 0; i < consignment->count && !consignment->is_drawn; i++)
        if (consignment->parcels[i].reply.drawing.length) return true;
    return false;
}

static void paint(struct arena *arena, struct parcel *parcel)
{
    struct picture picture;
    if (!drawing_to_picture(parcel->reply.drawing, &picture)) return;
    parcel->outgoing.picture = (struct sent_picture){
        .png = {arena_bytes(arena, picture.png.data, picture.png.length), picture.png.length},
        .width = picture.width,
        .height = picture.height,
        .alt_text = arena_string(arena, picture.alt),
    };
    picture_free(&picture);
}

static void draw(struct arena *arena, struct parcel *parcel, struct manner manner)
{
    const struct reply *reply = &parcel->reply;
    struct buffer text = {.arena = arena};
    if (!drawing_to_text(reply->drawing, same_text(reply->look, LOOK_LETTERS) ? TEXT_LETTERS : manner.text,
                         &text)) {
        log_error("a reply to %s holds a damaged drawing, and is sent without it", reply->channel);
        return;
    }
    parcel->outgoing.drawing = buffer_text(&text);
    bool as_picture = reply->look ? same_text(reply->look, LOOK_PICTURE) : manner.pictures;
    if (as_picture && !reply->file_name) paint(arena, parcel);
}

void consignment_draw(struct consignment *consignment, struct manner manner)
{
    for (size_t i = 0; i < consignment->count; i++)
        if (consignment->parcels[i].reply.drawing.length)
            draw(&consignment->arena, &consignment->parcels[i], manner);
    consignment->is_drawn = true;
}
