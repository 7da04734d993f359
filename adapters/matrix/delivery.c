/* A delivery is begun afresh after every wait, so it always meets the room as it now is. Its transaction id
 * makes a repeated post harmless. */
#include "adapters/matrix/delivery.h"

#include <stdlib.h>

#include "adapters/alarm.h"
#include "adapters/http/backoff.h"
#include "adapters/matrix/content.h"
#include "adapters/matrix/crypto/crypto.h"
#include "adapters/matrix/destination.h"
#include "adapters/matrix/direct.h"
#include "adapters/matrix/ids.h"
#include "adapters/matrix/media.h"
#include "adapters/matrix/speech.h"
#include "common/log.h"
#include "common/moment.h"
#include "common/strings.h"

#define NOTES SEALED "note/"
#define LONG_WAIT MINUTE

enum { MOST_AT_ONCE = 32, QUICK_RETRIES = 6 };

struct delivery_task {
    struct task task;
    TAILQ_ENTRY(delivery_task) link;
    const struct outgoing *message; /* its number is 0 for a note */
    bool is_busy;
    struct room *room; /* while it holds that room's turn */
    int64_t not_before;
    struct backoff backoff;

    struct json_object *location; /* of its upload */
    bool goes_as_text, stands_alone, was_forbidden;
};

struct dispatcher {
    struct bot *bot;
    TAILQ_HEAD(, delivery_task) queue;
    struct alarm *alarm;
    size_t busy;
    /* The server limits the whole account. While it does, one message at a time finds out when it relents. */
    int64_t paused_until, careful_until;
};

static void rest(struct delivery_task *delivery)
{
    struct dispatcher *dispatcher = delivery->task.bot->dispatcher;
    if (delivery->room) delivery->room->is_sending = false;
    dispatcher->busy -= delivery->is_busy;
    delivery->is_busy = false;
    delivery->room = NULL;
    dispatcher_wake(dispatcher);
}

static void finish(struct delivery_task *delivery, struct receipt receipt)
{
    struct bot *bot = delivery->task.bot;
    receipt.number = delivery->message->number;
    if (receipt.number)
        batch_add_receipt(store_batch(bot->store), &receipt);
    else if (receipt.delivery != DELIVERY_LATER)
        store_remove(bot->store, store_key(NOTES "%s", delivery->message->key).text);
    store_commit(bot->store, NULL, NULL);
    rest(delivery);
    TAILQ_REMOVE(&bot->dispatcher->queue, delivery, link);
    task_end(&delivery->task);
}

static const char *addressee(const struct delivery_task *delivery)
{
    const struct outgoing *message = delivery->message;
    return message->direct_to ? message->direct_to : message->channel;
}

static void fail(struct delivery_task *delivery, const char *why)
{
    log_at(delivery->message->direct_to ? LEVEL_INFO : LEVEL_WARNING, "matrix: cannot send to %s: %s",
           addressee(delivery), why);
    finish(delivery, (struct receipt){.delivery = DELIVERY_FAILED});
}

static void retry_later(struct delivery_task *delivery, const char *why)
{
    int64_t wait = backoff_next_ms(&delivery->backoff);
    if (delivery->backoff.failures == QUICK_RETRIES)
        log_warning("matrix: a message to %s is held up, and will be tried until it goes: %s",
                    addressee(delivery), why);
    delivery->not_before = steady_time() + wait;
    rest(delivery);
}

static void on_step(void *context, enum result result, const char *why)
{
    if (result == RESULT_DONE)
        rest(context);
    else if (result == RESULT_TRY_LATER)
        retry_later(context, why);
    else
        fail(context, why);
}

static void slow_down(struct delivery_task *delivery, int64_t asked)
{
    struct dispatcher *dispatcher = delivery->task.bot->dispatcher;
    int64_t now = steady_time();
    if (now > dispatcher->careful_until)
        log_warning(
            "matrix: the homeserver limits how fast the bot may post; docs/operators/matrix.md says how "
            "to lift that");
    dispatcher->paused_until = now + (asked ? asked : backoff_next_ms(&delivery->backoff));
    dispatcher->careful_until = dispatcher->paused_until + LONG_WAIT;
    rest(delivery);
}

static bool has_relation(const struct delivery_task *delivery)
{
    const struct outgoing *message = delivery->message;
    return !delivery->stands_alone && (message->replaces || message->thread || message->reply_to);
}

/* A thread may be in a room that has been replaced, and a room may forbid pictures. */
static void on_refused(struct delivery_task *delivery, const struct api_reply *reply)
{
    if (reply->status != 403 && has_relation(delivery)) {
        delivery->stands_alone = true;
    } else if (delivery->location) {
        delivery->location = NULL;
        delivery->goes_as_text = true;
    } else if (reply->status == 403 && !delivery->was_forbidden) {
        /* The next sync may show that the room has just been replaced. */
        delivery->was_forbidden = true;
        delivery->not_before = steady_time() + SECOND;
    } else {
        fail(delivery, reply->error);
        return;
    }
    rest(delivery);
}

static void succeed(struct delivery_task *delivery, const char *event)
{
    const struct outgoing *message = delivery->message;
    const char *id = is_event_id(event) ? to_seam(&delivery->task.arena, event) : NULL;
    bool is_placed = !delivery->stands_alone;
    struct receipt receipt = {.message = is_placed && from_seam(message->replaces) ? message->replaces : id};
    /* A thread is named after its first message, and cannot begin inside another. */
    if (message->thread_name)
        receipt.thread = is_placed && message->thread ? message->thread : receipt.message;
    finish(delivery, receipt);
}

static void on_posted(void *context, const struct api_reply *reply)
{
    struct delivery_task *delivery = context;
    bool is_over_quota = same_text(reply->code, "M_RESOURCE_LIMIT_EXCEEDED") ||
                         same_text(reply->code, "M_USER_LIMIT_EXCEEDED");
    if (reply->ok)
        succeed(delivery, json_get_text(reply->body, "event_id"));
    else if (reply->status == 429)
        slow_down(delivery, reply->retry_after);
    else if (result_of(reply) == RESULT_TRY_LATER || is_over_quota)
        retry_later(delivery, reply->error);
    else
        on_refused(delivery, reply);
}

/* The only place that posts. An encrypted room is reached only through on_shared(). */
static void post(struct delivery_task *delivery)
{
    struct bot *bot = delivery->task.bot;
    const struct room *room = delivery->room;
    struct json_object *content =
        content_write(bot, delivery->message, delivery->location, delivery->stands_alone);
    struct api_request request = {
        .route = "PUT /rooms/{}/send/{}/{}",
        .arguments = {room->id, room->is_encrypted ? "m.room.encrypted" : "m.room.message",
                      delivery->message->key},
        .body = room->is_encrypted ? sharing_encrypt(bot->crypto, room, content) : json_object_get(content),
    };
    json_object_put(content);
    api_call(bot->api, &request, on_posted, delivery);
}

static void on_shared(void *context, enum result result, const char *why)
{
    if (result == RESULT_DONE)
        post(context);
    else
        on_step(context, result, why);
}

static void on_uploaded(void *context, struct json_object *location, const char *why)
{
    struct delivery_task *delivery = context;
    if (!location)
        log_warning("matrix: cannot upload for %s, so the message goes as text: %s", addressee(delivery),
                    why);
    delivery->location = task_keep(&delivery->task, json_object_get(location));
    delivery->goes_as_text = !location;
    rest(delivery);
}

static void go_to(struct delivery_task *delivery, struct room *room)
{
    struct bot *bot = delivery->task.bot;
    struct file file = content_enclosure(delivery->message);
    delivery->room = room;
    room->is_sending = true;
    /* The room may have turned encrypted since the upload. */
    if (room->is_encrypted != (json_member(delivery->location, "file") != NULL)) delivery->location = NULL;
    if (file.name && !delivery->location && !delivery->goes_as_text)
        media_upload(bot, &(struct upload){&file, room->is_encrypted, !delivery->message->file.name},
                     on_uploaded, delivery);
    else if (room->is_encrypted)
        sharing_prepare(bot->crypto, room, on_shared, delivery);
    else
        post(delivery);
}

static void begin(struct delivery_task *delivery)
{
    struct bot *bot = delivery->task.bot;
    struct destination destination = destination_of(bot, delivery->message);
    if (destination.kind == DESTINATION_AWAITED) return;
    if (destination.kind == DESTINATION_READY && destination.room->is_sending) return;
    delivery->is_busy = true;
    bot->dispatcher->busy++;
    if (destination.kind == DESTINATION_CLOSED)
        fail(delivery, destination.why);
    else if (destination.kind == DESTINATION_NEEDS_OPENING)
        direct_open(bot, from_seam(delivery->message->direct_to), on_step, delivery);
    else if (destination.kind == DESTINATION_NEEDS_MEMBERS)
        members_fetch(bot, destination.room, on_step, delivery);
    else
        go_to(delivery, destination.room);
}

static void dispatch(void *context)
{
    struct dispatcher *dispatcher = context;
    int64_t now = steady_time(), soonest = INT64_MAX;
    size_t most = now < dispatcher->careful_until ? 1 : MOST_AT_ONCE;
    if (!dispatcher->bot->is_current) return;
    for (struct delivery_task *delivery = TAILQ_FIRST(&dispatcher->queue), *next;
         delivery && dispatcher->busy < most; delivery = next) {
        int64_t due =
            delivery->not_before > dispatcher->paused_until ? delivery->not_before : dispatcher->paused_until;
        next = TAILQ_NEXT(delivery, link);
        if (due > now && due < soonest) soonest = due;
        if (due <= now && !delivery->is_busy) begin(delivery);
    }
    if (soonest < INT64_MAX && !alarm_is_set(dispatcher->alarm)) alarm_set(dispatcher->alarm, soonest - now);
}

void dispatcher_wake(struct dispatcher *dispatcher)
{
    if (!TAILQ_EMPTY(&dispatcher->queue)) alarm_set(dispatcher->alarm, 0);
}

static void enqueue(struct delivery_task *delivery, const struct outgoing *message)
{
    struct dispatcher *dispatcher = delivery->task.bot->dispatcher;
    delivery->message = message;
    delivery->stands_alone = message->direct_to != NULL;
    delivery->backoff = (struct backoff){.first_ms = 250, .longest_ms = LONG_WAIT};
    TAILQ_INSERT_TAIL(&dispatcher->queue, delivery, link);
    dispatcher_wake(dispatcher);
}

void dispatcher_add(struct dispatcher *dispatcher, const struct outgoing *message)
{
    enqueue(task_begin(dispatcher->bot, sizeof(struct delivery_task)), message);
}

void dispatcher_postpone(struct dispatcher *dispatcher)
{
    for (struct delivery_task *delivery = TAILQ_FIRST(&dispatcher->queue), *next; delivery; delivery = next) {
        next = TAILQ_NEXT(delivery, link);
        finish(delivery, (struct receipt){.delivery = DELIVERY_LATER, .retry_after = SECOND});
    }
}

static void load_note(void *bot, const char *key, struct json_object *note)
{
    struct delivery_task *delivery = task_begin(bot, sizeof *delivery);
    struct arena *arena = &delivery->task.arena;
    struct outgoing *message = arena_allocate(arena, 1, sizeof *message);
    message->key = arena_string(arena, key);
    message->channel = to_seam(arena, json_get_text(note, "room"));
    message->thread = to_seam(arena, json_get_text(note, "thread"));
    message->reply_to = to_seam(arena, json_get_text(note, "reply_to"));
    message->text = arena_string(arena, json_get_text(note, "text"));
    enqueue(delivery, message);
}

void dispatcher_add_note(struct dispatcher *dispatcher, const struct room *room, struct json_object *event,
                         const char *text)
{
    struct json_object *note = json_object_new_object();
    const char *id = json_get_text(event, "event_id");
    struct transaction_id key = transaction_for(id);
    json_set_text(note, "room", room->id);
    json_set_text(note, "thread", speech_relation(event).thread);
    json_set_text(note, "reply_to", id);
    json_set_text(note, "text", text);
    store_put(dispatcher->bot->store, store_key(NOTES "%s", key.text).text, note);
    load_note(dispatcher->bot, key.text, note);
    json_object_put(note);
}

void dispatcher_resume_notes(struct dispatcher *dispatcher)
{
    store_each(dispatcher->bot->store, NOTES, load_note, dispatcher->bot);
}

struct dispatcher *dispatcher_new(struct bot *bot)
{
    struct dispatcher *dispatcher = allocate(1, sizeof *dispatcher);
    dispatcher->bot = bot;
    dispatcher->alarm = alarm_new(bot->loop, dispatch, dispatcher);
    TAILQ_INIT(&dispatcher->queue);
    return dispatcher;
}

void dispatcher_free(struct dispatcher *dispatcher)
{
    alarm_free(dispatcher->alarm);
    free(dispatcher);
}
