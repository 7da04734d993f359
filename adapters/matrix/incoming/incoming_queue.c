#include "adapters/matrix/incoming/incoming_queue.h"

#include <inttypes.h>
#include <stdlib.h>

#include "adapters/alarm.h"
#include "adapters/matrix/client/event_time.h"
#include "adapters/matrix/client/ids.h"
#include "adapters/matrix/crypto/crypto.h"
#include "adapters/matrix/incoming/download.h"
#include "adapters/matrix/incoming/federation_lag.h"
#include "adapters/matrix/incoming/message_parse.h"
#include "adapters/matrix/incoming/reactions.h"
#include "adapters/matrix/incoming/reread.h"
#include "adapters/matrix/incoming/undecryptable.h"
#include "adapters/matrix/outgoing/notices.h"
#include "common/crash_guard.h"
#include "common/log.h"
#include "common/moment.h"
#include "common/sentence.h"
#include "common/strings.h"

#define PARKED SEALED "parked/"

enum { MOST_PARKED = 1000, MOST_PARKED_OF_ONE = 32, FILES_REMEMBERED = 64 };

struct pending_event {
    struct task task;
    TAILQ_ENTRY(pending_event) link;
    int64_t number; /* 0 until it is parked */
    struct room *room;
    const char *sender;
    struct json_object *event;
    struct json_object *content; /* NULL while it cannot be decrypted */
    int64_t time, written, lag;  /* as in `struct incoming` */
    int64_t deadline;            /* for its key, in steady time */
    bool is_superseded; /* a later message of its sender has been delivered, so the game may have moved on */
    bool cannot_wait, is_reaction;

    enum { FILE_UNASKED, FILE_COMING, FILE_SETTLED } file_state;
    struct bytes file;
    const char *file_fault;
};

struct incoming_queue {
    struct bot *bot;
    TAILQ_HEAD(, pending_event) parked;
    size_t parked_count;
    int64_t last_number;
    struct alarm *expiry;
    struct federation_lag lag;
    /* Some clients cannot caption a file, so a command may be a reply to one instead. */
    struct json_object *files;
};

static bool same_sender_and_room(const struct pending_event *a, const struct pending_event *b)
{
    return a->room == b->room && same_text(a->sender, b->sender);
}

static struct store_key key_of(const struct pending_event *pending)
{
    return store_key(PARKED "%016" PRId64, pending->number);
}

static void save(struct pending_event *pending)
{
    struct json_object *saved = json_object_new_object();
    json_set_integer(saved, "number", pending->number);
    json_set_text(saved, "room", pending->room->id);
    json_share(saved, "event", pending->event);
    json_set_integer(saved, "time", pending->time);
    json_set_integer(saved, "written", pending->written);
    json_set_integer(saved, "lag", pending->lag);
    json_set_flag(saved, "overtaken", pending->is_superseded);
    store_put(pending->task.bot->store, key_of(pending).text, saved);
    json_object_put(saved);
}

static void retry_and_commit(void *context)
{
    struct incoming_queue *queue = context;
    incoming_queue_retry(queue);
    store_commit(queue->bot->store, NULL, NULL);
}

static void on_devices(void *queue, enum result result, const char *why)
{
    (void)why;
    if (result == RESULT_DONE) retry_and_commit(queue);
}

/* A device is judged by its owner's present list, so an outdated one is fetched first. */
static bool awaits_device_list(struct bot *bot, const char *user)
{
    if (bot->options->device_trust == TRUST_ALL || !device_list_is_due(bot->crypto, user)) return false;
    if (!device_list_is_being_queried(bot->crypto, user))
        device_list_query(bot->crypto, &user, 1, on_devices, bot->incoming_queue);
    return true;
}

static enum decryption try_keys(struct pending_event *pending, struct json_object **content)
{
    struct bot *bot = pending->task.bot;
    struct arena arena = {0};
    const char *writer = megolm_writer(bot->crypto, &arena, pending->room->id, pending->event);
    enum decryption result =
        awaits_device_list(bot, writer)
            ? DECRYPTION_LACKS_KEY
            : megolm_decrypt(bot->crypto, pending->room->id, pending->event, writer, content);
    arena_free(&arena);
    return result;
}

static bool is_late(const struct pending_event *pending)
{
    return pending->cannot_wait || (pending->task.bot->is_current && steady_time() >= pending->deadline);
}

/* False while it must wait. */
static bool check_reaction_sender(struct pending_event *pending)
{
    struct bot *bot = pending->task.bot;
    if (!pending->room->is_encrypted || !bot->crypto) return true;
    if (awaits_device_list(bot, pending->sender) && !is_late(pending)) return false;
    notices_announce_identity(bot, pending->room, pending->sender);
    return true;
}

/* False while it must wait. It is left with no content if there is nothing to read. */
static bool decrypt(struct pending_event *pending)
{
    struct bot *bot = pending->task.bot;
    struct json_object *content = NULL;
    if (!bot->crypto) return true;
    enum decryption result = try_keys(pending, &content);
    if (content) task_keep(&pending->task, content);
    if (result == DECRYPTION_LACKS_KEY && !is_late(pending)) return false;
    notices_announce_identity(bot, pending->room, pending->sender);
    if (result == DECRYPTION_UNVERIFIED) {
        log_info("matrix: ignoring a message from an unverified device of %s", pending->sender);
        notices_ask_to_verify(bot, pending->room, pending->event);
    } else if (result == DECRYPTION_LACKS_KEY || (content && pending->is_superseded)) {
        undecryptable_explain(bot, pending->room, pending->event);
    } else {
        pending->content = content;
    }
    return true;
}

static void on_file(void *context, struct bytes file, const char *fault)
{
    struct pending_event *pending = context;
    pending->file_state = FILE_SETTLED;
    pending->file_fault = fault;
    if (!fault)
        pending->file =
            (struct bytes){arena_bytes(&pending->task.arena, file.data, file.length), file.length};
    retry_and_commit(pending->task.bot->incoming_queue);
}

static struct store_key file_key(const struct pending_event *pending, const char *event)
{
    return store_key("%s %s", pending->room->id, event);
}

static void remember_file(struct incoming_queue *queue, const struct pending_event *pending)
{
    struct json_walk oldest = json_walk(queue->files);
    if (json_object_object_length(queue->files) >= FILES_REMEMBERED && json_step(&oldest))
        json_object_object_del(queue->files, oldest.key);
    json_share(queue->files, file_key(pending, json_get_text(pending->event, "event_id")).text,
               pending->content);
}

/* False while it must wait. */
static bool fetch_file(struct incoming_queue *queue, struct pending_event *pending)
{
    if (pending->file_state != FILE_UNASKED) return pending->file_state == FILE_SETTLED;
    const char *answered = event_relation(pending->event).reply_to;
    struct json_object *offer = content_has_file(pending->content) ? pending->content : NULL;
    if (!offer && answered) offer = json_member(queue->files, file_key(pending, answered).text);
    if (!offer) return true;
    pending->file_fault = pending->cannot_wait ? UNWORDED("too many files came at once")
                                               : media_download(queue->bot, offer, on_file, pending);
    pending->file_state = pending->file_fault ? FILE_SETTLED : FILE_COMING;
    return pending->file_state == FILE_SETTLED;
}

/* A person's commands keep their order, though one of them waits for its file. */
static bool is_behind_another(const struct incoming_queue *queue, const struct pending_event *pending)
{
    for (const struct pending_event *other = TAILQ_FIRST(&queue->parked); other && other != pending;
         other = TAILQ_NEXT(other, link))
        if (other->content && same_sender_and_room(other, pending)) return true;
    return false;
}

static void supersede_earlier(struct incoming_queue *queue, const struct pending_event *pending)
{
    for (struct pending_event *other = TAILQ_FIRST(&queue->parked); other && other != pending;
         other = TAILQ_NEXT(other, link)) {
        if (other->content || other->is_superseded || !same_sender_and_room(other, pending)) continue;
        other->is_superseded = true;
        save(other);
    }
}

static bool add_to_batch(struct incoming_queue *queue, struct pending_event *pending, struct arena *arena)
{
    struct bot *bot = queue->bot;
    struct incoming message;
    if (content_has_file(pending->content)) remember_file(queue, pending);
    if (pending->is_reaction) {
        if (!check_reaction_sender(pending)) return false;
        if (!reaction_parse(bot, pending->room, pending->event, arena, &message)) return true;
    } else {
        if (!message_parse(bot, pending->room, pending->event, pending->content, arena, &message))
            return true;
        if (incoming_is_command(&message) && !fetch_file(queue, pending)) return false;
        undecryptable_clear(bot, pending->room, pending->sender);
        answer_loop_note_message(&pending->room->answer_loop, pending->sender);
    }
    message.time = pending->time;
    message.written = pending->written;
    message.lag = pending->lag;
    message.attachment = pending->file;
    message.attachment_fault = pending->file_fault;
    batch_add_message(store_batch(bot->store), &message);
    supersede_earlier(queue, pending);
    return true;
}

/* True when nothing is left to do for it. */
static bool try_deliver(struct incoming_queue *queue, struct pending_event *pending)
{
    if (pending->file_state == FILE_COMING) return false;
    if (!pending->room->is_joined) return true;
    if (!pending->content && !decrypt(pending)) return false;
    if (!pending->content) return true;
    if (!pending->cannot_wait && is_behind_another(queue, pending)) return false;
    struct arena arena = {0};
    bool is_done = add_to_batch(queue, pending, &arena);
    arena_free(&arena);
    return is_done;
}

/* The engine sets aside a message that has crashed the daemon twice, and tells its room, when it sees the id.
 */
static bool try_deliver_guarded(struct incoming_queue *queue, struct pending_event *pending)
{
    struct arena arena = {0};
    struct crash_guard guard;
    struct incoming bare = message_envelope(queue->bot, pending->room, pending->event, &arena);
    bool may_try = crash_guard_enter(&guard, GUARD_MESSAGE, bare.id);
    if (!may_try) batch_add_message(store_batch(queue->bot->store), &bare);
    bool is_done = !may_try || try_deliver(queue, pending);
    crash_guard_leave(&guard);
    arena_free(&arena);
    return is_done;
}

static struct pending_event *pending_new(struct bot *bot, struct room *room, struct json_object *event)
{
    struct pending_event *pending = task_begin(bot, sizeof *pending);
    pending->room = room;
    pending->event = task_keep(&pending->task, json_object_get(event));
    pending->sender = json_get_text(event, "sender");
    pending->deadline = steady_time() + bot->options->key_wait;
    pending->is_reaction = event_relation(event).reacts_to != NULL;
    if (pending->is_reaction || same_text(json_get_text(event, "type"), "m.room.message"))
        pending->content = json_get_object(event, "content");
    return pending;
}

static void park(struct incoming_queue *queue, struct pending_event *pending, int64_t number)
{
    pending->number = queue->last_number = number;
    TAILQ_INSERT_TAIL(&queue->parked, pending, link);
    queue->parked_count++;
    if (!alarm_is_set(queue->expiry)) alarm_set(queue->expiry, SECOND);
}

static void unpark(struct incoming_queue *queue, struct pending_event *pending)
{
    store_remove(queue->bot->store, key_of(pending).text);
    TAILQ_REMOVE(&queue->parked, pending, link);
    queue->parked_count--;
    task_end(&pending->task);
}

void incoming_queue_retry(struct incoming_queue *queue)
{
    for (struct pending_event *pending = TAILQ_FIRST(&queue->parked), *next; pending; pending = next) {
        next = TAILQ_NEXT(pending, link);
        if (try_deliver_guarded(queue, pending)) unpark(queue, pending);
    }
    if (queue->parked_count) alarm_set(queue->expiry, SECOND);
}

static struct pending_event *find_parked(const struct incoming_queue *queue, const char *id)
{
    for (struct pending_event *other = TAILQ_FIRST(&queue->parked); other; other = TAILQ_NEXT(other, link))
        if (same_text(json_get_text(other->event, "event_id"), id)) return other;
    return NULL;
}

/* A redaction undoes no move, but cancels a message that is still parked. */
static void take_redaction(struct incoming_queue *queue, struct json_object *event)
{
    const char *target = json_get_text(json_get_object(event, "content"), "redacts");
    struct pending_event *pending = find_parked(queue, target ? target : json_get_text(event, "redacts"));
    if (pending && pending->file_state != FILE_COMING &&
        same_text(pending->sender, json_get_text(event, "sender")))
        unpark(queue, pending);
}

static bool has_room_for(const struct incoming_queue *queue, const char *sender)
{
    size_t count = 0;
    for (const struct pending_event *other = TAILQ_FIRST(&queue->parked); other;
         other = TAILQ_NEXT(other, link))
        count += same_text(other->sender, sender);
    return count < MOST_PARKED_OF_ONE && queue->parked_count < MOST_PARKED;
}

/* In an encrypted room the server could have written a clear message, so none is taken there. */
static bool is_user_message(const struct bot *bot, const struct room *room, struct json_object *event)
{
    const char *sender = json_get_text(event, "sender");
    struct json_object *content = json_get_object(event, "content");
    if (!is_event_id(json_get_text(event, "event_id")) || !is_user_id(sender) || same_text(sender, bot->user))
        return false;
    if (event_relation(event).is_edit_or_reaction) return reaction_is_choice(bot, room, event);
    return same_text(json_get_text(event, "type"),
                     room->is_encrypted ? "m.room.encrypted" : "m.room.message") &&
           content && json_object_object_length(content) > 0;
}

static void set_times(struct incoming_queue *queue, struct pending_event *pending)
{
    const char *server = server_of(pending->sender);
    pending->time = event_received_at(queue->bot, pending->event);
    if (!server || same_text(server, server_of(queue->bot->user))) return;
    int64_t stamp = json_get_integer(pending->event, "origin_server_ts", 0);
    if (stamp <= 0 || stamp > 2 * pending->time) stamp = pending->time;
    pending->written = federation_written_at(&queue->lag, server, stamp);
    pending->lag = stamp < pending->time ? pending->time - stamp : 0;
}

void incoming_queue_add(struct incoming_queue *queue, struct room *room, struct json_object *event)
{
    if (same_text(json_get_text(event, "type"), "m.room.redaction")) take_redaction(queue, event);
    if (!is_user_message(queue->bot, room, event) || find_parked(queue, json_get_text(event, "event_id")))
        return;
    struct pending_event *pending = pending_new(queue->bot, room, event);
    set_times(queue, pending);
    pending->cannot_wait = !has_room_for(queue, pending->sender);
    if (try_deliver_guarded(queue, pending)) {
        task_end(&pending->task);
        return;
    }
    park(queue, pending, queue->last_number + 1);
    save(pending);
}

static void load_parked(void *context, const char *name, struct json_object *saved)
{
    struct incoming_queue *queue = context;
    struct room *room = room_find(queue->bot, json_get_text(saved, "room"));
    (void)name;
    if (!room) return;
    struct pending_event *pending = pending_new(queue->bot, room, json_get_object(saved, "event"));
    pending->time = json_get_integer(saved, "time", 0);
    pending->written = json_get_integer(saved, "written", 0);
    pending->lag = json_get_integer(saved, "lag", 0);
    reread_mark_parked(queue->bot, pending->event);
    pending->is_superseded = json_get_flag(saved, "overtaken");
    park(queue, pending, json_get_integer(saved, "number", 0));
}

struct incoming_queue *incoming_queue_new(struct bot *bot)
{
    struct incoming_queue *queue = allocate(1, sizeof *queue);
    queue->bot = bot;
    queue->expiry = alarm_new(bot->loop, retry_and_commit, queue);
    queue->files = json_object_new_object();
    TAILQ_INIT(&queue->parked);
    store_each(bot->store, PARKED, load_parked, queue);
    return queue;
}

void incoming_queue_free(struct incoming_queue *queue)
{
    if (!queue) return;
    alarm_free(queue->expiry);
    federation_lag_free(&queue->lag);
    json_object_put(queue->files);
    free(queue);
}
