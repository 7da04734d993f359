#include "adapters/discord/outgoing/by_channel.h"

#include <stdlib.h>

#include "adapters/discord/api/snowflake.h"
#include "common/log.h"
#include "common/moment.h"

#define TIMEOUT (8 * SECOND)
/* After a refusal of threads that names no wait. */
#define THREAD_PAUSE HOUR

enum { KEPT_FOR_TURNS = 2 };
enum { LONGEST_THREAD_NAME = 100, WEEK_IN_MINUTES = 10080, PLACES_REMEMBERED = 4096 };

static struct rest_request on_channel(struct send_job *job, const char *route, uint64_t message)
{
    struct arena *arena = &job->content.arena;
    return (struct rest_request){
        .route = route,
        .arguments = {arena_string(arena, snowflake_text(place_id(job->place)).text),
                      arena_string(arena, snowflake_text(message).text)},
        .timeout = TIMEOUT,
    };
}

/* Finds another way after a refusal, if there is one. */
static bool try_another_way(struct send_job *job, const struct rest_reply *reply)
{
    if (send_job_drops_upload(job, reply)) return true;
    if (reply->retry_after) return false;
    if (job->replaces) {
        job->replaces = 0;
    } else if (job->reply_to && (reply->code == CODE_NO_HISTORY || reply->status == 400)) {
        job->reply_to = 0;
    } else if (!job->channel_refuses && send_job_belongs_with_interaction(job) &&
               job->response->state == RESPONSE_SENT) {
        job->channel_refuses = true;
    } else if (job->place.thread_kind == THREAD_PUBLIC) {
        job->place = (struct place){.guild = job->place.guild, .channel = job->place.channel};
        job->reply_to = 0;
    } else {
        return false;
    }
    return true;
}

/* Discord allows so many messages in a window, and then none until it ends. The last few are kept for turns
 * and spread over the rest of the window, as are all while turns are waiting to share messages. */
static struct pace pace_after(const struct send_job *job, struct rest_bucket bucket)
{
    struct pace pace = {.is_limited = true, .rate = {bucket.limit, .is_per_channel = true}};
    int kept = bucket.limit > 2 * KEPT_FOR_TURNS ? KEPT_FOR_TURNS : bucket.limit / 2;
    bool is_low = bucket.remaining <= kept;
    if (is_low || job->message->is_merged)
        pace.turn_wait = bucket.reset_after / (bucket.remaining + 1);
    else
        pace.spare = bucket.remaining - kept;
    pace.answer_wait = is_low ? bucket.reset_after : 0;
    /* Only a window's first message shows how long the window is. Rounding hides the time that it took. */
    pace.rate.interval = (bucket.reset_after + SECOND / 2) / SECOND * SECOND / bucket.limit;
    pace.knows_rate = !job->replaces && bucket.remaining == bucket.limit - 1 && pace.rate.interval > 0;
    return pace;
}

static void on_channel_page(void *context, const struct rest_reply *reply)
{
    struct send_job *job = context;
    if (reply->bucket.limit) job->pace = pace_after(job, reply->bucket);
    /* The nonce was known, but its message has since been deleted. */
    bool was_sent = reply->code == CODE_UNKNOWN_MESSAGE && !job->replaces;
    if (reply->ok || was_sent) {
        send_job_page_sent(job, reply->body);
    } else if (!try_another_way(job, reply)) {
        send_job_give_up(job, reply);
        return;
    }
    job->advance(job);
}

static void post(struct send_job *job)
{
    struct outgoing_pages *content = &job->content;
    struct rest_request request = on_channel(job, "POST /channels/{}/messages", 0);
    request.body = outgoing_pages_body(content, false, false);
    const char *key = job->message->key;
    json_set_text(request.body, "nonce",
                  content->page ? arena_format(&content->arena, "%s%c", key, (int)('a' + content->page % 26))
                                : key);
    json_set_flag(request.body, "enforce_nonce", true);
    if (job->reply_to) {
        struct json_object *reference = json_set_object(request.body, "message_reference");
        json_set_text(reference, "message_id", snowflake_text(job->reply_to).text);
        json_set_flag(reference, "fail_if_not_exists", false);
    }
    send_job_send_page(job, request, false, on_channel_page);
}

static void on_direct_chat(void *context, const struct rest_reply *reply)
{
    struct send_job *job = context;
    struct table *known = &job->bot->deliveries->direct_chats;
    job->place.channel = reply->ok ? snowflake_get(reply->body, "id") : 0;
    if (!job->place.channel) {
        send_job_give_up(job, reply);
        return;
    }
    struct snowflake_text person = snowflake_text(job->recipient);
    if (table_count(known) >= PLACES_REMEMBERED) table_free(known, free);
    if (!table_get(known, person.text))
        table_put(known, person.text, copy_bytes(&job->place.channel, sizeof(uint64_t)));
    job->advance(job);
}

static void open_direct_chat(struct send_job *job)
{
    struct rest_request request = {
        .route = "POST /users/@me/channels", .body = json_object_new_object(), .timeout = TIMEOUT};
    json_set_text(request.body, "recipient_id", snowflake_text(job->recipient).text);
    rest_call(job->bot->rest, &request, on_direct_chat, job);
}

void address_directly(struct send_job *job, uint64_t person)
{
    const uint64_t *known = table_get(&job->bot->deliveries->direct_chats, snowflake_text(person).text);
    job->recipient = person;
    job->place = (struct place){.channel = known ? *known : 0};
    job->is_private = job->wants_thread = false;
    job->replaces = job->reply_to = 0;
}

void send_by_channel(struct send_job *job)
{
    /* Discord has told them that it failed, and blocks bots that open many direct chats. */
    if (job->is_private) {
        log_info("discord: a private answer is dropped, since its interaction has expired");
        send_job_finish(job, DELIVERY_FAILED, 0);
    } else if (!job->place.channel)
        open_direct_chat(job);
    else if (job->replaces)
        send_job_send_page(job, on_channel(job, "PATCH /channels/{}/messages/{}", job->replaces), true,
                           on_channel_page);
    else
        post(job);
}

/* `place` is a channel or a guild. */
static void pause_threads(struct send_job *job, uint64_t place, int64_t wait)
{
    struct table *paused = &job->bot->deliveries->threads_paused;
    int64_t until = steady_time() + wait;
    if (table_count(paused) >= PLACES_REMEMBERED) table_free(paused, free);
    free(table_remove(paused, snowflake_text(place).text));
    table_put(paused, snowflake_text(place).text, copy_bytes(&until, sizeof until));
}

static bool threads_are_paused(const struct send_job *job, uint64_t place)
{
    const int64_t *until = table_get(&job->bot->deliveries->threads_paused, snowflake_text(place).text);
    return until && steady_time() < *until;
}

static void on_thread(void *context, const struct rest_reply *reply)
{
    struct send_job *job = context;
    /* A thread has the id of the message that it begins at. */
    if (reply->ok || reply->code == CODE_THREAD_EXISTS)
        job->thread = job->posted;
    else
        log_warning("discord: cannot begin a thread in channel %" PRIu64 ": %s", job->place.channel,
                    reply->error);
    if (reply->status == 429) pause_threads(job, job->place.channel, reply->retry_after);
    if (reply->code == CODE_WRONG_CHANNEL_TYPE) pause_threads(job, job->place.channel, THREAD_PAUSE);
    if (reply->code == CODE_TOO_MANY_THREADS) pause_threads(job, job->place.guild, THREAD_PAUSE);
    send_job_finish(job, DELIVERY_DONE, 0);
}

void begin_thread(struct send_job *job)
{
    if (threads_are_paused(job, job->place.channel) || threads_are_paused(job, job->place.guild)) {
        send_job_finish(job, DELIVERY_DONE, 0);
        return;
    }
    struct rest_request request = on_channel(job, "POST /channels/{}/messages/{}/threads", job->posted);
    request.body = json_object_new_object();
    request.is_optional = true;
    markup_set_plain(request.body, "name", job->message->thread_name, LONGEST_THREAD_NAME);
    json_set_integer(request.body, "auto_archive_duration", WEEK_IN_MINUTES);
    rest_call(job->bot->rest, &request, on_thread, job);
}
