#include "adapters/discord/outgoing/late_ping.h"

#include "adapters/discord/api/snowflake.h"
#include "common/log.h"
#include "common/moment.h"

/* For so long, whoever sent the command is taken to be watching for its answer, such as the computer's turn.
 */
#define SENDER_WATCHES (10 * SECOND)

void note_late_ping(struct send_job *job)
{
    if (job->is_private) return;
    const struct interaction_token *token = &job->response->token;
    const struct page *page = &job->content.pages.items[job->content.page];
    struct arena *arena = &job->content.arena;
    bool is_watching = wall_time() - snowflake_time(token->id) < SENDER_WATCHES;
    struct buffer text = {.arena = arena};
    struct page ping = {.notified = arena_allocate(arena, page->notified_count, sizeof *ping.notified)};
    buffer_add_text(&text, "🔔");
    for (size_t i = 0; i < page->notified_count; i++) {
        if (is_watching && page->notified[i] == token->user) continue;
        ping.notified[ping.notified_count++] = page->notified[i];
        buffer_format(&text, " <@%" PRIu64 ">", page->notified[i]);
    }
    ping.content = buffer_text(&text);
    job->ping = ping;
}

static void on_last_try(void *context, const struct rest_reply *reply)
{
    struct send_job *job = context;
    if (!reply->ok && reply->retry_after) {
        /* The next attempt then finds the page in its place, and sends only the ping. */
        job->response->state = RESPONSE_UNKNOWN;
        send_job_give_up(job, reply);
        return;
    }
    if (!reply->ok)
        log_warning("discord: cannot notify a player in channel %" PRIu64 ": %s", place_id(job->place),
                    reply->error);
    job->ping = (struct page){0};
    job->advance(job);
}

static void on_follow_up(void *context, const struct rest_reply *reply)
{
    struct send_job *job = context;
    if (reply->ok || reply->retry_after) {
        on_last_try(job, reply);
        return;
    }
    struct rest_request request = {
        .route = "POST /channels/{}/messages",
        .arguments = {arena_string(&job->content.arena, snowflake_text(place_id(job->place)).text)},
        .body = markup_body(&job->ping, false),
        .is_urgent = true,
    };
    rest_call(job->bot->rest, &request, on_last_try, job);
}

/* A follow-up comes first, as it needs no permission and none of the channel's budget. */
void send_late_ping(struct send_job *job)
{
    struct rest_request request =
        response_request(&job->content.arena, job->response, "POST /webhooks/{}/{}");
    request.body = markup_body(&job->ping, false);
    rest_call(job->bot->rest, &request, on_follow_up, job);
}
