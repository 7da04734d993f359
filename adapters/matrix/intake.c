#include "adapters/matrix/intake.h"

#include <inttypes.h>
#include <stdlib.h>

#include "adapters/alarm.h"
#include "adapters/matrix/crypto/crypto.h"
#include "adapters/matrix/delivery.h"
#include "adapters/matrix/ids.h"
#include "adapters/matrix/media.h"
#include "adapters/matrix/speech.h"
#include "common/log.h"
#include "common/moment.h"
#include "common/strings.h"

#define PARKED SEALED "parked/"
#define ASKED "asked/%s %s"

enum { MOST_PARKED = 1000, MOST_PARKED_OF_ONE = 32, FILES_REMEMBERED = 64 };

struct arrival {
    struct task task;
    TAILQ_ENTRY(arrival) link;
    int64_t number; /* 0 until it is parked */
    struct room *room;
    const char *sender;
    struct json_object *event;
    struct json_object *content; /* NULL while it cannot be decrypted */
    int64_t time;
    int64_t deadline;  /* for its key, in steady time */
    bool is_overtaken; /* its sender has been heard since, so the game may have moved on */
    bool cannot_wait;

    enum { FILE_UNASKED, FILE_COMING, FILE_SETTLED } file_state;
    struct bytes file;
    const char *file_fault;
};

struct intake {
    struct bot *bot;
    TAILQ_HEAD(, arrival) parked;
    size_t parked_count;
    int64_t last_number;
    struct alarm *expiry;
    /* Some clients cannot caption a file, so a command may be a reply to one instead. */
    struct json_object *files;
};

static bool same_voice(const struct arrival *a, const struct arrival *b)
{
    return a->room == b->room && same_text(a->sender, b->sender);
}

static struct store_key key_of(const struct arrival *arrival)
{
    return store_key(PARKED "%016" PRId64, arrival->number);
}

static void save(struct arrival *arrival)
{
    struct json_object *saved = json_object_new_object();
    json_set_integer(saved, "number", arrival->number);
    json_set_text(saved, "room", arrival->room->id);
    json_share(saved, "event", arrival->event);
    json_set_integer(saved, "time", arrival->time);
    json_set_flag(saved, "overtaken", arrival->is_overtaken);
    store_put(arrival->task.bot->store, key_of(arrival).text, saved);
    json_object_put(saved);
}

static void ask_to_resend(struct arrival *arrival)
{
    struct bot *bot = arrival->task.bot;
    struct arena *arena = &arrival->task.arena;
    struct store_key asked = store_key(ASKED, arrival->room->id, arrival->sender);
    const char *id = json_get_text(arrival->event, "event_id");
    if (store_has(bot->store, asked.text)) return;
    log_warning("matrix: cannot decrypt %s from %s, who is asked to send it again", id, arrival->sender);
    store_put_text(bot->store, asked.text, id);
    mail_solicit_key(bot->crypto, arrival->event);
    struct person sender = {to_seam(arena, arrival->sender),
                            members_name(&arrival->room->members, arena, arrival->sender)};
    struct buffer text = {.arena = arena};
    styled_add(&text, "@%p I could not decrypt this message. If it was meant for me, please send it again.",
               &sender);
    dispatcher_add_note(bot->dispatcher, arrival->room, arrival->event, text.data);
}

/* False while it must wait. It is left with no content if there is nothing to read. */
static bool decrypt(struct arrival *arrival)
{
    struct bot *bot = arrival->task.bot;
    struct json_object *content = NULL;
    if (!bot->crypto) return true;
    enum decryption result = room_keys_decrypt(bot->crypto, arrival->room->id, arrival->event, &content);
    if (content) task_keep(&arrival->task, content);
    bool is_late = arrival->cannot_wait || (bot->is_current && steady_time() >= arrival->deadline);
    if (result == DECRYPTION_LACKS_KEY && !is_late) return false;
    if (result == DECRYPTION_LACKS_KEY || (content && arrival->is_overtaken))
        ask_to_resend(arrival);
    else
        arrival->content = content;
    return true;
}

static void review_and_commit(void *context)
{
    struct intake *intake = context;
    intake_review(intake);
    store_commit(intake->bot->store, NULL, NULL);
}

static void on_file(void *context, struct bytes file, const char *fault)
{
    struct arrival *arrival = context;
    arrival->file_state = FILE_SETTLED;
    arrival->file_fault = fault;
    if (!fault)
        arrival->file =
            (struct bytes){arena_bytes(&arrival->task.arena, file.data, file.length), file.length};
    review_and_commit(arrival->task.bot->intake);
}

static struct store_key file_key(const struct arrival *arrival, const char *event)
{
    return store_key("%s %s", arrival->room->id, event);
}

static void remember_file(struct intake *intake, const struct arrival *arrival)
{
    struct json_walk oldest = json_walk(intake->files);
    if (json_object_object_length(intake->files) >= FILES_REMEMBERED && json_step(&oldest))
        json_object_object_del(intake->files, oldest.key);
    json_share(intake->files, file_key(arrival, json_get_text(arrival->event, "event_id")).text,
               arrival->content);
}

/* False while it must wait. */
static bool fetch_file(struct intake *intake, struct arrival *arrival)
{
    if (arrival->file_state != FILE_UNASKED) return arrival->file_state == FILE_SETTLED;
    const char *answered = speech_relation(arrival->event).reply_to;
    struct json_object *offer = speech_has_file(arrival->content) ? arrival->content : NULL;
    if (!offer && answered) offer = json_member(intake->files, file_key(arrival, answered).text);
    if (!offer) return true;
    arrival->file_fault = arrival->cannot_wait ? "too many files came at once"
                                               : media_download(intake->bot, offer, on_file, arrival);
    arrival->file_state = arrival->file_fault ? FILE_SETTLED : FILE_COMING;
    return arrival->file_state == FILE_SETTLED;
}

/* A person's commands keep their order, though one of them waits for its file. */
static bool is_behind_another(const struct intake *intake, const struct arrival *arrival)
{
    for (const struct arrival *other = TAILQ_FIRST(&intake->parked); other && other != arrival;
         other = TAILQ_NEXT(other, link))
        if (other->content && same_voice(other, arrival)) return true;
    return false;
}

static void overtake(struct intake *intake, const struct arrival *arrival)
{
    for (struct arrival *other = TAILQ_FIRST(&intake->parked); other && other != arrival;
         other = TAILQ_NEXT(other, link)) {
        if (other->content || other->is_overtaken || !same_voice(other, arrival)) continue;
        other->is_overtaken = true;
        save(other);
    }
}

static bool hand_over(struct intake *intake, struct arrival *arrival, struct arena *arena)
{
    struct bot *bot = intake->bot;
    struct incoming message;
    if (speech_has_file(arrival->content)) remember_file(intake, arrival);
    if (!speech_read(bot, arrival->room, arrival->event, arrival->content, arena, &message)) return true;
    if (incoming_is_command(&message) && !fetch_file(intake, arrival)) return false;
    message.time = arrival->time;
    message.attachment = arrival->file;
    message.attachment_fault = arrival->file_fault;
    batch_add_message(store_batch(bot->store), &message);
    store_remove(bot->store, store_key(ASKED, arrival->room->id, arrival->sender).text);
    overtake(intake, arrival);
    return true;
}

/* True when nothing is left to do for it. */
static bool settle(struct intake *intake, struct arrival *arrival)
{
    if (arrival->file_state == FILE_COMING) return false;
    if (!arrival->room->is_joined) return true;
    if (!arrival->content && !decrypt(arrival)) return false;
    if (!arrival->content) return true;
    if (!arrival->cannot_wait && is_behind_another(intake, arrival)) return false;
    struct arena arena = {0};
    bool is_done = hand_over(intake, arrival, &arena);
    arena_free(&arena);
    return is_done;
}

static struct arrival *arrival_new(struct bot *bot, struct room *room, struct json_object *event)
{
    struct arrival *arrival = task_begin(bot, sizeof *arrival);
    arrival->room = room;
    arrival->event = task_keep(&arrival->task, json_object_get(event));
    arrival->sender = json_get_text(event, "sender");
    arrival->deadline = steady_time() + bot->options->key_wait;
    if (same_text(json_get_text(event, "type"), "m.room.message"))
        arrival->content = json_get_object(event, "content");
    return arrival;
}

static void park(struct intake *intake, struct arrival *arrival, int64_t number)
{
    arrival->number = intake->last_number = number;
    TAILQ_INSERT_TAIL(&intake->parked, arrival, link);
    intake->parked_count++;
    if (!alarm_is_set(intake->expiry)) alarm_set(intake->expiry, SECOND);
}

static void unpark(struct intake *intake, struct arrival *arrival)
{
    store_remove(intake->bot->store, key_of(arrival).text);
    TAILQ_REMOVE(&intake->parked, arrival, link);
    intake->parked_count--;
    task_end(&arrival->task);
}

void intake_review(struct intake *intake)
{
    for (struct arrival *arrival = TAILQ_FIRST(&intake->parked), *next; arrival; arrival = next) {
        next = TAILQ_NEXT(arrival, link);
        if (settle(intake, arrival)) unpark(intake, arrival);
    }
    if (intake->parked_count) alarm_set(intake->expiry, SECOND);
}

static struct arrival *find_parked(const struct intake *intake, const char *id)
{
    for (struct arrival *other = TAILQ_FIRST(&intake->parked); other; other = TAILQ_NEXT(other, link))
        if (same_text(json_get_text(other->event, "event_id"), id)) return other;
    return NULL;
}

/* What has been played stays played, but what is still waiting can be taken back. */
static void take_redaction(struct intake *intake, struct json_object *event)
{
    const char *target = json_get_text(json_get_object(event, "content"), "redacts");
    struct arrival *arrival = find_parked(intake, target ? target : json_get_text(event, "redacts"));
    if (arrival && arrival->file_state != FILE_COMING &&
        same_text(arrival->sender, json_get_text(event, "sender")))
        unpark(intake, arrival);
}

static bool has_room_for(const struct intake *intake, const char *sender)
{
    size_t count = 0;
    for (const struct arrival *other = TAILQ_FIRST(&intake->parked); other; other = TAILQ_NEXT(other, link))
        count += same_text(other->sender, sender);
    return count < MOST_PARKED_OF_ONE && intake->parked_count < MOST_PARKED;
}

/* In an encrypted room the server could have written a clear message, so none is taken there. */
static bool is_speech(const struct bot *bot, const struct room *room, struct json_object *event)
{
    const char *sender = json_get_text(event, "sender");
    struct json_object *content = json_get_object(event, "content");
    return same_text(json_get_text(event, "type"),
                     room->is_encrypted ? "m.room.encrypted" : "m.room.message") &&
           is_event_id(json_get_text(event, "event_id")) && is_user_id(sender) &&
           !same_text(sender, bot->user) && content && json_object_object_length(content) > 0 &&
           !speech_relation(event).is_comment;
}

void intake_take(struct intake *intake, struct room *room, struct json_object *event)
{
    if (same_text(json_get_text(event, "type"), "m.room.redaction")) take_redaction(intake, event);
    if (!is_speech(intake->bot, room, event) || find_parked(intake, json_get_text(event, "event_id"))) return;
    struct arrival *arrival = arrival_new(intake->bot, room, event);
    arrival->time = speech_time(intake->bot, event);
    arrival->cannot_wait = !has_room_for(intake, arrival->sender);
    if (settle(intake, arrival)) {
        task_end(&arrival->task);
        return;
    }
    park(intake, arrival, intake->last_number + 1);
    save(arrival);
}

static void load_parked(void *context, const char *name, struct json_object *saved)
{
    struct intake *intake = context;
    struct room *room = room_find(intake->bot, json_get_text(saved, "room"));
    (void)name;
    if (!room) return;
    struct arrival *arrival = arrival_new(intake->bot, room, json_get_object(saved, "event"));
    arrival->time = json_get_integer(saved, "time", 0);
    arrival->is_overtaken = json_get_flag(saved, "overtaken");
    park(intake, arrival, json_get_integer(saved, "number", 0));
}

struct intake *intake_new(struct bot *bot)
{
    struct intake *intake = allocate(1, sizeof *intake);
    intake->bot = bot;
    intake->expiry = alarm_new(bot->loop, review_and_commit, intake);
    intake->files = json_object_new_object();
    TAILQ_INIT(&intake->parked);
    store_each(bot->store, PARKED, load_parked, intake);
    return intake;
}

void intake_free(struct intake *intake)
{
    if (!intake) return;
    alarm_free(intake->expiry);
    json_object_put(intake->files);
    free(intake);
}
