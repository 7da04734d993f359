#include "adapters/discord/outgoing/by_interaction.h"

#include "adapters/discord/api/snowflake.h"
#include "adapters/discord/outgoing/late_ping.h"
#include "common/strings.h"
#include "common/wording.h"

enum { FLAG_LOADING = 128 };

static void answered(struct send_job *job, struct json_object *posted)
{
    /* A draft's buttons are out of date once the turn, or a newer draft, has been posted. */
    bool is_superseded = !job->is_private || job->message->action_count;
    const struct interaction_response *response = job->response;
    if (is_superseded && response->token.source_interaction && !response->has_cleared_menu &&
        snowflake_get(posted, "id") != response->token.source)
        response_retire_source(job->response,
                               worded(&job->content.arena, job->message->language, WORDS("Done.")));
    job->response->state = RESPONSE_SENT;
    send_job_page_sent(job, posted);
}

static void on_called_back(void *context, const struct rest_reply *reply)
{
    struct send_job *job = context;
    if (reply->ok)
        answered(job, json_get_object(json_get_object(reply->body, "resource"), "message"));
    else
        job->response->state =
            !reply->retry_after && send_job_drops_upload(job, reply) ? RESPONSE_DUE : RESPONSE_UNKNOWN;
    job->advance(job);
}

static void call_back(struct send_job *job)
{
    const struct interaction_token *token = &job->response->token;
    /* A refusal has no actions, and must leave those of the draft in place. */
    bool is_update = job->is_private ? token->source_interaction && job->message->action_count
                                     : job->replaces && job->replaces == token->source;
    /* A game's public message has used its menu up, and must be the answer itself to show who sent it. */
    if (job->response->menu_rows && !is_update && (job->is_private || !job->message->game)) {
        response_clear_menu(job->response);
        response_await(job->response, job->advance, job);
        return;
    }
    job->called_back = true;
    response_call_back(job->response, is_update ? CALLBACK_UPDATE : CALLBACK_MESSAGE,
                       outgoing_pages_body(&job->content, job->is_private, is_update),
                       outgoing_pages_upload(&job->content), on_called_back, job);
}

/* Sets the state that a failed request on the webhook leaves, and goes on. */
static void webhook_failed(struct send_job *job, const struct rest_reply *reply)
{
    if (reply->retry_after) {
        job->response->state = RESPONSE_UNKNOWN;
        send_job_give_up(job, reply);
        return;
    }
    job->response->state = reply->code == CODE_UNKNOWN_MESSAGE ? RESPONSE_SENT : RESPONSE_EXPIRED;
    job->advance(job);
}

static void on_looked_at(void *context, const struct rest_reply *reply)
{
    struct send_job *job = context;
    if (!reply->ok) {
        webhook_failed(job, reply);
        return;
    }
    /* Discord may have changed the text, so this can miss; the message then goes twice, rather than never. */
    const char *content = job->content.pages.items[job->content.page].content;
    bool is_ours = job->called_back ||
                   (job->message->is_retry && same_text(json_get_text(reply->body, "content"), content));
    if (json_get_integer(reply->body, "flags", 0) & FLAG_LOADING) {
        job->response->state = RESPONSE_DEFERRED;
    } else if (is_ours) {
        /* An earlier attempt may have filled a deferral. Better a second ping than none. */
        if (!job->called_back) note_late_ping(job);
        answered(job, reply->body);
    } else {
        job->response->state = RESPONSE_SENT;
    }
    job->advance(job);
}

static void on_deferral_deleted(void *context, const struct rest_reply *reply)
{
    struct send_job *job = context;
    if (reply->ok) {
        job->response->state = RESPONSE_SENT;
        job->advance(job);
    } else {
        webhook_failed(job, reply);
    }
}

static void on_webhook_page(void *context, const struct rest_reply *reply)
{
    struct send_job *job = context;
    if (reply->ok) {
        if (job->response->state == RESPONSE_IN_FLIGHT) note_late_ping(job);
        answered(job, reply->body);
    } else if (send_job_drops_upload(job, reply)) {
        if (job->response->state == RESPONSE_IN_FLIGHT) job->response->state = RESPONSE_DEFERRED;
    } else {
        /* For a follow-up, "unknown message" must not lead to another attempt, or it would loop. */
        struct rest_reply fault = *reply;
        if (job->response->state == RESPONSE_SENT) fault.code = 0;
        webhook_failed(job, &fault);
        return;
    }
    job->advance(job);
}

static struct rest_request on_webhook(struct send_job *job, const char *route)
{
    return response_request(&job->content.arena, job->response, route);
}

static void touch_original(struct send_job *job, const char *route, rest_callback *done)
{
    struct rest_request request = on_webhook(job, route);
    job->response->state = RESPONSE_IN_FLIGHT;
    rest_call(job->bot->rest, &request, done, job);
}

static void complete_deferral(struct send_job *job)
{
    /* The deferral is public, so it is deleted and a private reply follows it. */
    if (job->is_private) {
        touch_original(job, "DELETE /webhooks/{}/{}/messages/{}", on_deferral_deleted);
        return;
    }
    job->response->state = RESPONSE_IN_FLIGHT;
    send_job_send_page(job, on_webhook(job, "PATCH /webhooks/{}/{}/messages/{}"), true, on_webhook_page);
}

bool send_by_interaction(struct send_job *job)
{
    switch (job->response->state) {
    case RESPONSE_DUE: call_back(job); break;
    case RESPONSE_IN_FLIGHT: response_await(job->response, job->advance, job); break;
    case RESPONSE_DEFERRED: complete_deferral(job); break;
    case RESPONSE_UNKNOWN: touch_original(job, "GET /webhooks/{}/{}/messages/{}", on_looked_at); break;
    case RESPONSE_SENT:
        /* A channel message is better where it can be had: it has a nonce, so a retry cannot double it. */
        if (!job->is_private && !job->message->shows_cause && !job->channel_refuses &&
            !job->response->has_cleared_menu)
            return false;
        send_job_send_page(job, on_webhook(job, "POST /webhooks/{}/{}"), false, on_webhook_page);
        break;
    case RESPONSE_EXPIRED: return false;
    }
    return true;
}
