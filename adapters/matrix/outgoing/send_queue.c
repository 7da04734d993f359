/* After every wait a job starts again from begin(), so it always sees the room's present state. Its
 * transaction id makes a repeated send harmless. */
#include "adapters/matrix/outgoing/send_queue.h"

#include <stdlib.h>

#include "adapters/alarm.h"
#include "adapters/http/backoff.h"
#include "adapters/matrix/client/event_time.h"
#include "adapters/matrix/client/ids.h"
#include "adapters/matrix/crypto/crypto.h"
#include "adapters/matrix/outgoing/content.h"
#include "adapters/matrix/outgoing/destination.h"
#include "adapters/matrix/outgoing/direct_create.h"
#include "adapters/matrix/outgoing/notices.h"
#include "adapters/matrix/outgoing/reaction_queue.h"
#include "adapters/matrix/outgoing/send_rate.h"
#include "adapters/matrix/outgoing/upload.h"
#include "common/crash_guard.h"
#include "common/log.h"
#include "common/moment.h"
#include "common/strings.h"

#define NOTICES SEALED "note/"
#define GUARD_NOTICE "matrix-notice"
#define LONG_WAIT MINUTE
#define DATE_TIMEOUT (5 * SECOND)

enum { MOST_AT_ONCE = 32, QUICK_RETRIES = 6 };

struct send_job {
    struct task task;
    TAILQ_ENTRY(send_job) link;
    const struct outgoing *message; /* its number is 0 for a notice */
    bool is_busy;
    struct room *room; /* while it is the one job that may send there */
    int64_t not_before;
    struct backoff backoff;

    struct json_object *location; /* of its upload */
    bool has_sent_attachment;     /* by itself, so that its words are next */
    bool goes_as_text, omits_relation, was_forbidden, is_unencrypted;

    struct receipt receipt; /* while its date is being asked for */
    int64_t asked;          /* steady time */
};

struct send_queue {
    struct bot *bot;
    TAILQ_HEAD(, send_job) jobs;
    struct alarm *alarm;
    size_t busy;
    /* A rate limit covers the whole account, so after one is met, messages go one at a time for a while. */
    int64_t paused_until, careful_until;
    struct send_rate rate;
    struct reaction_queue *reactions;
};

static void requeue(struct send_job *job)
{
    struct send_queue *queue = job->task.bot->send_queue;
    if (job->room) job->room->is_sending = false;
    queue->busy -= job->is_busy;
    job->is_busy = false;
    job->room = NULL;
    send_queue_wake(queue);
}

static void finish(struct send_job *job, struct receipt receipt)
{
    struct bot *bot = job->task.bot;
    receipt.number = job->message->number;
    receipt.pace = send_rate_pace(&bot->send_queue->rate, steady_time());
    if (receipt.number)
        batch_add_receipt(store_batch(bot->store), &receipt);
    else if (receipt.delivery != DELIVERY_LATER)
        store_remove(bot->store, store_key(NOTICES "%s", job->message->key).text);
    store_commit(bot->store, NULL, NULL);
    requeue(job);
    TAILQ_REMOVE(&bot->send_queue->jobs, job, link);
    task_end(&job->task);
}

static const char *addressee(const struct send_job *job)
{
    const struct outgoing *message = job->message;
    return message->direct_to ? message->direct_to : message->channel;
}

static void fail(struct send_job *job, const char *why)
{
    log_at(job->message->direct_to ? LEVEL_INFO : LEVEL_WARNING, "matrix: cannot send to %s: %s",
           addressee(job), why);
    finish(job, (struct receipt){.delivery = DELIVERY_FAILED});
}

static void retry_later(struct send_job *job, const char *why)
{
    int64_t wait = backoff_next_ms(&job->backoff);
    if (job->backoff.failures == QUICK_RETRIES)
        log_warning("matrix: a message to %s is held up, and will be tried until it goes: %s", addressee(job),
                    why);
    job->not_before = steady_time() + wait;
    requeue(job);
}

static void on_step(void *context, enum result result, const char *why)
{
    if (result == RESULT_DONE)
        requeue(context);
    else if (result == RESULT_TRY_LATER)
        retry_later(context, why);
    else
        fail(context, why);
}

/* The outbox can put what waits in a better order, and into fewer messages, than this queue can. */
static void hand_back_waiting(struct send_queue *queue, const struct send_job *kept)
{
    for (struct send_job *job = TAILQ_FIRST(&queue->jobs), *next; job; job = next) {
        next = TAILQ_NEXT(job, link);
        if (job != kept && !job->is_busy && job->message->number && job->backoff.failures == 0 &&
            !job->has_sent_attachment)
            finish(job, (struct receipt){.delivery = DELIVERY_LATER});
    }
}

static void slow_down(struct send_job *job, int64_t asked)
{
    struct send_queue *queue = job->task.bot->send_queue;
    int64_t now = steady_time();
    if (now > queue->careful_until)
        log_warning(
            "matrix: the homeserver limits how fast the bot may post; docs/operators/matrix.md says how "
            "to lift that");
    queue->paused_until = now + (asked ? asked : backoff_next_ms(&job->backoff));
    queue->careful_until = queue->paused_until + LONG_WAIT;
    send_rate_note_refused(&queue->rate, now, queue->paused_until - now);
    requeue(job);
    hand_back_waiting(queue, job);
    /* The outbox may have more to merge with a game's message by then. An upload is kept. */
    if (asked && job->message->game && !job->location && !job->has_sent_attachment &&
        job->backoff.failures == 0)
        finish(job, (struct receipt){.delivery = DELIVERY_LATER, .retry_after = asked});
}

static bool has_relation(const struct send_job *job)
{
    const struct outgoing *message = job->message;
    return !job->omits_relation && (message->replaces || message->thread || message->reply_to);
}

/* A thread may be in a room that has been replaced, and a room may forbid pictures. */
static void on_refused(struct send_job *job, const struct api_reply *reply)
{
    if (reply->status != 403 && has_relation(job)) {
        job->omits_relation = true;
    } else if (job->location) {
        job->location = NULL;
        job->goes_as_text = true;
    } else if (reply->status == 403 && !job->was_forbidden) {
        /* The next sync may show that the room has just been replaced. */
        job->was_forbidden = true;
        job->not_before = steady_time() + SECOND;
    } else {
        fail(job, reply->error);
        return;
    }
    requeue(job);
}

static enum content_part next_part(const struct send_job *job)
{
    const struct outgoing *message = job->message;
    if (!message->avoids_captions || !job->location || !*message->text) return PART_WHOLE;
    return job->has_sent_attachment ? PART_WORDS : PART_ATTACHMENT;
}

static void offer_reactions(struct send_job *job, const char *event, const char *thread)
{
    struct bot *bot = job->task.bot;
    reaction_queue_add(bot->send_queue->reactions, job->room, event, job->message);
    choices_remember(bot, job->room, event, from_host_id(thread), job->message);
}

static void on_date(void *context, const struct api_reply *reply)
{
    struct send_job *job = context;
    /* Its age was taken at some moment during the request, and the date must err early. */
    bool has_age = json_member(json_get_object(reply->body, "unsigned"), "age");
    int64_t doubt = has_age ? steady_time() - job->asked + 1 : 0;
    if (reply->ok) job->receipt.date = event_received_at(job->task.bot, reply->body) - doubt;
    finish(job, job->receipt);
}

/* The answer to a send has no date, and may be to a repeat of one that was posted long before. */
static void ask_for_date(struct send_job *job, const char *event, struct receipt receipt)
{
    job->receipt = receipt;
    job->asked = steady_time();
    api_call(job->task.bot->api,
             &(struct api_request){.route = "GET /rooms/{}/event/{}",
                                   .arguments = {job->room->id, event},
                                   .retries = 2,
                                   .timeout = DATE_TIMEOUT},
             on_date, job);
}

static void succeed(struct send_job *job, const char *event)
{
    const struct outgoing *message = job->message;
    const char *id = is_event_id(event) ? to_host_id(&job->task.arena, event) : NULL;
    bool is_placed = !job->omits_relation;
    send_rate_note_sent(&job->task.bot->send_queue->rate, steady_time());
    if (next_part(job) == PART_ATTACHMENT) {
        job->has_sent_attachment = true;
        requeue(job);
        return;
    }
    struct receipt receipt = {.message =
                                  is_placed && from_host_id(message->replaces) ? message->replaces : id};
    /* Clients show an edit in the original's place, and react to the original. */
    if (id) offer_reactions(job, from_host_id(receipt.message), is_placed ? message->thread : NULL);
    /* A thread is named after its first message, and cannot begin inside another. */
    if (message->thread_name)
        receipt.thread = is_placed && message->thread ? message->thread : receipt.message;
    if (id && message->needs_date)
        ask_for_date(job, event, receipt);
    else
        finish(job, receipt);
}

static void on_posted(void *context, const struct api_reply *reply)
{
    struct send_job *job = context;
    struct bot *bot = job->task.bot;
    health_note(&bot->posting, addressee(job), is_server_fault(reply->failure, reply->status), steady_time());
    bool is_over_quota = same_text(reply->code, "M_RESOURCE_LIMIT_EXCEEDED") ||
                         same_text(reply->code, "M_USER_LIMIT_EXCEEDED");
    if (is_over_quota || same_text(reply->code, "M_USER_SUSPENDED"))
        health_note_ban(&bot->posting, steady_time());
    if (health_is_failing(&bot->posting, steady_time())) bot->port->cut_off(bot->port);
    if (reply->ok)
        succeed(job, json_get_text(reply->body, "event_id"));
    else if (reply->status == 429)
        slow_down(job, reply->retry_after);
    else if (result_of(reply) == RESULT_TRY_LATER || is_over_quota)
        retry_later(job, reply->error);
    else
        on_refused(job, reply);
}

/* False for a notice that has crashed the daemon twice. For a reply, the engine sees to that. */
static bool enter_guard(struct crash_guard *guard, const struct send_job *job)
{
    if (!job->message->number) return crash_guard_enter(guard, GUARD_NOTICE, job->message->key);
    crash_guard_enter_number(guard, GUARD_REPLY, job->message->number);
    return true;
}

static bool encrypts(const struct send_job *job)
{
    return job->room->is_encrypted && !job->is_unencrypted;
}

/* A reply's is a number. A merged message's are an object, by the id of the event that each confirms. */
static void add_confirmations(struct json_object *body, const struct outgoing *message)
{
    if (message->confirmation) json_set_integer(body, CONFIRMATION_FIELD, message->confirmation);
    for (size_t i = 0; i < message->confirmation_count; i++)
        json_set_integer(json_child(body, CONFIRMATION_FIELD),
                         from_host_id(message->confirmations[i].message), message->confirmations[i].value);
}

/* The only place that posts. An encrypted message comes here only through on_key_shared(). */
static void post(struct send_job *job)
{
    struct bot *bot = job->task.bot;
    struct crash_guard guard;
    enter_guard(&guard, job);
    struct content_plan plan = {job->room, next_part(job), job->location, job->omits_relation};
    struct json_object *content = content_write(bot, job->message, plan);
    struct store_key id =
        store_key("%s%s", job->message->key, plan.part == PART_ATTACHMENT ? "-attachment" : "");
    struct api_request request = {
        .route = "PUT /rooms/{}/send/{}/{}",
        .arguments = {job->room->id, encrypts(job) ? "m.room.encrypted" : "m.room.message", id.text},
        .body = encrypts(job) ? megolm_encrypt(bot->crypto, job->room, content) : json_object_get(content),
    };
    if (plan.part != PART_ATTACHMENT) add_confirmations(request.body, job->message);
    answer_loop_note_post(&job->room->answer_loop, job->message->game && !job->message->is_private);
    if (encrypts(job)) notices_review_readers(bot, job->room, content);
    json_object_put(content);
    api_call(bot->api, &request, on_posted, job);
    crash_guard_leave(&guard);
}

static void on_key_shared(void *context, enum result result, const char *why)
{
    if (result == RESULT_DONE)
        post(context);
    else
        on_step(context, result, why);
}

static void on_uploaded(void *context, struct json_object *location, const char *why)
{
    struct send_job *job = context;
    if (!location)
        log_warning("matrix: cannot upload for %s, so the message goes as text: %s", addressee(job), why);
    job->location = task_keep(&job->task, json_object_get(location));
    job->goes_as_text = !location;
    requeue(job);
}

static void send_to_room(struct send_job *job, struct room *room)
{
    struct bot *bot = job->task.bot;
    struct file file = content_attachment(job->message);
    job->room = room;
    room->is_sending = true;
    /* The room may have turned encrypted since the upload. */
    if (room->is_encrypted != (json_member(job->location, "file") != NULL)) job->location = NULL;
    if (file.name && !job->location && !job->goes_as_text)
        media_upload(bot, &(struct upload){&file, room->is_encrypted, !job->message->file.name}, on_uploaded,
                     job);
    else if (encrypts(job))
        megolm_share_key(bot->crypto, room, on_key_shared, job);
    else
        post(job);
}

static void send_guarded(struct send_job *job, struct room *room)
{
    struct crash_guard guard;
    if (enter_guard(&guard, job))
        send_to_room(job, room);
    else
        fail(job, "the notice has crashed the daemon twice");
    crash_guard_leave(&guard);
}

static void begin(struct send_job *job)
{
    struct bot *bot = job->task.bot;
    struct destination destination = destination_of(bot, job->message);
    if (destination.kind == DESTINATION_AWAITED) return;
    if (destination.kind == DESTINATION_READY && destination.room->is_sending) return;
    job->is_busy = true;
    bot->send_queue->busy++;
    if (destination.kind == DESTINATION_CLOSED)
        fail(job, destination.why);
    else if (destination.kind == DESTINATION_NEEDS_CREATING)
        direct_create(bot, from_host_id(job->message->direct_to), destination_must_encrypt(bot, job->message),
                      on_step, job);
    else if (destination.kind == DESTINATION_NEEDS_MEMBERS)
        members_fetch(bot, destination.room, on_step, job);
    else
        send_guarded(job, destination.room);
}

static void start_due_jobs(void *context)
{
    struct send_queue *queue = context;
    int64_t now = steady_time(), soonest = INT64_MAX;
    size_t most = now < queue->careful_until ? 1 : MOST_AT_ONCE;
    if (!queue->bot->is_current) return;
    for (struct send_job *job = TAILQ_FIRST(&queue->jobs), *next; job && queue->busy < most; job = next) {
        int64_t due = job->not_before > queue->paused_until ? job->not_before : queue->paused_until;
        next = TAILQ_NEXT(job, link);
        if (due > now && due < soonest) soonest = due;
        if (due <= now && !job->is_busy) begin(job);
    }
    if (soonest < INT64_MAX && !alarm_is_set(queue->alarm)) alarm_set(queue->alarm, soonest - now);
}

void send_queue_wake(struct send_queue *queue)
{
    if (!TAILQ_EMPTY(&queue->jobs)) alarm_set(queue->alarm, 0);
}

static void enqueue(struct send_job *job, const struct outgoing *message)
{
    struct send_queue *queue = job->task.bot->send_queue;
    job->message = message;
    job->omits_relation = message->direct_to != NULL;
    job->backoff = (struct backoff){.first_ms = 250, .longest_ms = LONG_WAIT};
    TAILQ_INSERT_TAIL(&queue->jobs, job, link);
    send_queue_wake(queue);
}

void send_queue_add(struct send_queue *queue, const struct outgoing *message)
{
    struct send_job *job = task_begin(queue->bot, sizeof *job);
    /* Without captions, text and picture are two events. An edit could replace only one, so both go anew. */
    if (message->replaces && message->avoids_captions && content_attachment(message).name && *message->text) {
        struct outgoing *anew = arena_bytes(&job->task.arena, message, sizeof *message);
        anew->replaces = NULL;
        message = anew;
    }
    enqueue(job, message);
}

void send_queue_postpone(struct send_queue *queue)
{
    for (struct send_job *job = TAILQ_FIRST(&queue->jobs), *next; job; job = next) {
        next = TAILQ_NEXT(job, link);
        finish(job, (struct receipt){.delivery = DELIVERY_LATER, .retry_after = SECOND});
    }
}

static void enqueue_notice(struct bot *bot, const char *key, struct json_object *notice)
{
    struct send_job *job = task_begin(bot, sizeof *job);
    struct arena *arena = &job->task.arena;
    struct outgoing *message = arena_allocate(arena, 1, sizeof *message);
    message->key = arena_string(arena, key);
    message->channel = to_host_id(arena, json_get_text(notice, "room"));
    message->thread = to_host_id(arena, json_get_text(notice, "thread"));
    message->reply_to = to_host_id(arena, json_get_text(notice, "reply_to"));
    message->text = arena_string(arena, json_get_text(notice, "text"));
    job->is_unencrypted = json_get_flag(notice, "unencrypted");
    enqueue(job, message);
}

/* True if it has crashed the daemon twice, and is to be dropped. */
static bool resume_notice(void *bot, const char *key, struct json_object *notice)
{
    struct crash_guard guard;
    bool may_try = crash_guard_enter(&guard, GUARD_NOTICE, key);
    if (may_try)
        enqueue_notice(bot, key, notice);
    else
        log_error("matrix: dropping a notice that has crashed the daemon twice");
    crash_guard_leave(&guard);
    return !may_try;
}

void send_queue_add_notice(struct send_queue *queue, const struct notice *notice)
{
    struct json_object *saved = json_object_new_object();
    json_set_text(saved, "room", notice->room->id);
    json_set_text(saved, "subject", notice->subject);
    json_set_text(saved, "thread", notice->thread);
    json_set_text(saved, "reply_to", notice->reply_to);
    json_set_text(saved, "text", notice->text);
    json_set_flag(saved, "unencrypted", notice->is_unencrypted);
    struct transaction_id key = transaction_for(json_write(saved));
    struct store_key name = store_key(NOTICES "%s", key.text);
    if (!store_has(queue->bot->store, name.text)) enqueue_notice(queue->bot, key.text, saved);
    store_put(queue->bot->store, name.text, saved);
    json_object_put(saved);
}

void send_queue_resume(struct send_queue *queue)
{
    store_remove_if(queue->bot->store, NOTICES, resume_notice, queue->bot);
    reaction_queue_resume(queue->reactions);
}

struct send_queue *send_queue_new(struct bot *bot)
{
    struct send_queue *queue = allocate(1, sizeof *queue);
    queue->bot = bot;
    queue->alarm = alarm_new(bot->loop, start_due_jobs, queue);
    queue->reactions = reaction_queue_new(bot, &queue->rate);
    TAILQ_INIT(&queue->jobs);
    return queue;
}

void send_queue_free(struct send_queue *queue)
{
    reaction_queue_free(queue->reactions);
    alarm_free(queue->alarm);
    free(queue);
}
