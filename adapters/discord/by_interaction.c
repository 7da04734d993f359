#include "adapters/discord/by_interaction.h"

#include "adapters/discord/snowflake.h"
#include "common/strings.h"

enum { FLAG_LOADING = 128 };

static void answered(struct errand *errand, struct json_object *posted)
{
    /* A draft's buttons are done with once the turn is out, or once newer ones are. */
    bool is_outdone = !errand->is_private || errand->message->action_count;
    if (is_outdone && snowflake_get(posted, "id") != errand->answer->ticket.source)
        answer_clear_source(errand->answer);
    errand->answer->state = ANSWER_GIVEN;
    errand_page_sent(errand, posted);
}

static void on_called_back(void *context, const struct rest_reply *reply)
{
    struct errand *errand = context;
    if (reply->ok)
        answered(errand, json_get_object(json_get_object(reply->body, "resource"), "message"));
    else
        errand->answer->state =
            !reply->retry_after && errand_drops_upload(errand, reply) ? ANSWER_OWED : ANSWER_UNKNOWN;
    errand->advance(errand);
}

static void call_back(struct errand *errand)
{
    const struct ticket *ticket = &errand->answer->ticket;
    /* A refusal has no actions, and must leave those of the draft in place. */
    bool is_update = errand->is_private ? ticket->source_maker && errand->message->action_count
                                        : errand->replaces && errand->replaces == ticket->source;
    errand->called_back = true;
    answer_call_back(errand->answer, is_update ? CALLBACK_UPDATE : CALLBACK_MESSAGE,
                     letter_body(&errand->letter, errand->is_private, is_update),
                     letter_upload(&errand->letter), on_called_back, errand);
}

/* Sets the state that a failed request on the webhook leaves, and goes on. */
static void webhook_failed(struct errand *errand, const struct rest_reply *reply)
{
    if (reply->retry_after) {
        errand->answer->state = ANSWER_UNKNOWN;
        errand_give_up(errand, reply);
        return;
    }
    errand->answer->state = reply->code == CODE_UNKNOWN_MESSAGE ? ANSWER_GIVEN : ANSWER_VOID;
    errand->advance(errand);
}

static void on_looked_at(void *context, const struct rest_reply *reply)
{
    struct errand *errand = context;
    if (!reply->ok) {
        webhook_failed(errand, reply);
        return;
    }
    /* Discord may have changed the text, so this can miss; the message then goes twice, rather than never. */
    const char *content = errand->letter.pages.items[errand->letter.page].content;
    bool is_ours = errand->called_back ||
                   (errand->message->is_retry && same_text(json_get_text(reply->body, "content"), content));
    if (json_get_integer(reply->body, "flags", 0) & FLAG_LOADING)
        errand->answer->state = ANSWER_DEFERRED;
    else if (is_ours)
        answered(errand, reply->body);
    else
        errand->answer->state = ANSWER_GIVEN;
    errand->advance(errand);
}

static void on_deferral_deleted(void *context, const struct rest_reply *reply)
{
    struct errand *errand = context;
    if (reply->ok) {
        errand->answer->state = ANSWER_GIVEN;
        errand->advance(errand);
    } else {
        webhook_failed(errand, reply);
    }
}

static void on_webhook_page(void *context, const struct rest_reply *reply)
{
    struct errand *errand = context;
    if (reply->ok) {
        answered(errand, reply->body);
    } else if (errand_drops_upload(errand, reply)) {
        if (errand->answer->state == ANSWER_ON_ITS_WAY) errand->answer->state = ANSWER_DEFERRED;
    } else {
        /* A follow-up has no message to be unknown, and must not be tried for ever. */
        struct rest_reply fault = *reply;
        if (errand->answer->state == ANSWER_GIVEN) fault.code = 0;
        webhook_failed(errand, &fault);
        return;
    }
    errand->advance(errand);
}

static struct rest_request on_webhook(struct errand *errand, const char *route)
{
    return answer_request(&errand->letter.arena, errand->answer, route);
}

static void touch_original(struct errand *errand, const char *route, rest_callback *done)
{
    struct rest_request request = on_webhook(errand, route);
    errand->answer->state = ANSWER_ON_ITS_WAY;
    rest_call(errand->bot->rest, &request, done, errand);
}

static void complete_deferral(struct errand *errand)
{
    /* The deferral is public, and anything that filled it would be. */
    if (errand->is_private) {
        touch_original(errand, "DELETE /webhooks/{}/{}/messages/{}", on_deferral_deleted);
        return;
    }
    errand->answer->state = ANSWER_ON_ITS_WAY;
    errand_send_page(errand, on_webhook(errand, "PATCH /webhooks/{}/{}/messages/{}"), true, on_webhook_page);
}

bool send_by_interaction(struct errand *errand)
{
    switch (errand->answer->state) {
    case ANSWER_OWED: call_back(errand); break;
    case ANSWER_ON_ITS_WAY: answer_await(errand->answer, errand->advance, errand); break;
    case ANSWER_DEFERRED: complete_deferral(errand); break;
    case ANSWER_UNKNOWN: touch_original(errand, "GET /webhooks/{}/{}/messages/{}", on_looked_at); break;
    case ANSWER_GIVEN:
        /* A channel message is better where it can be had: it has a nonce, so a retry cannot double it. */
        if (!errand->is_private && !errand->channel_refuses) return false;
        errand_send_page(errand, on_webhook(errand, "POST /webhooks/{}/{}"), false, on_webhook_page);
        break;
    case ANSWER_VOID: return false;
    }
    return true;
}
