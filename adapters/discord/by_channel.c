#include "adapters/discord/by_channel.h"

#include <stdlib.h>

#include "adapters/discord/snowflake.h"
#include "common/log.h"
#include "common/moment.h"
#include "common/utf8.h"

#define TIMEOUT (8 * SECOND)

enum { LONGEST_THREAD_NAME = 100, WEEK_IN_MINUTES = 10080, DIRECT_CHATS_REMEMBERED = 4096 };

static struct rest_request on_channel(struct errand *errand, const char *route, uint64_t message)
{
    struct arena *arena = &errand->letter.arena;
    return (struct rest_request){
        .route = route,
        .arguments = {arena_string(arena, snowflake_text(place_id(errand->place)).text),
                      arena_string(arena, snowflake_text(message).text)},
        .timeout = TIMEOUT,
    };
}

/* Finds another way after a refusal, if there is one. */
static bool changes_course(struct errand *errand, const struct rest_reply *reply)
{
    if (errand_drops_upload(errand, reply)) return true;
    if (reply->retry_after) return false;
    if (errand->replaces) {
        errand->replaces = 0;
    } else if (errand->reply_to && (reply->code == CODE_NO_HISTORY || reply->status == 400)) {
        errand->reply_to = 0;
    } else if (!errand->channel_refuses && errand_belongs_with_interaction(errand) &&
               errand->answer->state == ANSWER_GIVEN) {
        errand->channel_refuses = true;
    } else if (errand->place.thread) {
        errand->place.thread = errand->reply_to = 0;
    } else {
        return false;
    }
    return true;
}

static void on_channel_page(void *context, const struct rest_reply *reply)
{
    struct errand *errand = context;
    /* The nonce was known, but its message has since been deleted. */
    bool was_sent = reply->code == CODE_UNKNOWN_MESSAGE && !errand->replaces;
    if (reply->ok || was_sent) {
        errand_page_sent(errand, reply->body);
    } else if (!changes_course(errand, reply)) {
        errand_give_up(errand, reply);
        return;
    }
    errand->advance(errand);
}

static void post(struct errand *errand)
{
    struct letter *letter = &errand->letter;
    struct rest_request request = on_channel(errand, "POST /channels/{}/messages", 0);
    request.body = letter_body(letter, false, false);
    const char *key = errand->message->key;
    json_set_text(request.body, "nonce",
                  letter->page ? arena_format(&letter->arena, "%s%c", key, (int)('a' + letter->page % 26))
                               : key);
    json_set_flag(request.body, "enforce_nonce", true);
    if (errand->reply_to) {
        struct json_object *reference = json_set_object(request.body, "message_reference");
        json_set_text(reference, "message_id", snowflake_text(errand->reply_to).text);
        json_set_flag(reference, "fail_if_not_exists", false);
    }
    errand_send_page(errand, request, false, on_channel_page);
}

static void on_direct_chat(void *context, const struct rest_reply *reply)
{
    struct errand *errand = context;
    struct table *known = &errand->bot->deliveries->direct_chats;
    errand->place.channel = reply->ok ? snowflake_get(reply->body, "id") : 0;
    if (!errand->place.channel) {
        errand_give_up(errand, reply);
        return;
    }
    struct snowflake_text person = snowflake_text(errand->recipient);
    if (table_count(known) >= DIRECT_CHATS_REMEMBERED) table_free(known, free);
    if (!table_get(known, person.text))
        table_put(known, person.text, copy_bytes(&errand->place.channel, sizeof(uint64_t)));
    errand->advance(errand);
}

static void open_direct_chat(struct errand *errand)
{
    struct rest_request request = {
        .route = "POST /users/@me/channels", .body = json_object_new_object(), .timeout = TIMEOUT};
    json_set_text(request.body, "recipient_id", snowflake_text(errand->recipient).text);
    rest_call(errand->bot->rest, &request, on_direct_chat, errand);
}

void address_directly(struct errand *errand, uint64_t person)
{
    const uint64_t *known = table_get(&errand->bot->deliveries->direct_chats, snowflake_text(person).text);
    errand->recipient = person;
    errand->place = (struct place){.channel = known ? *known : 0};
    errand->is_private = errand->wants_thread = false;
    errand->replaces = errand->reply_to = 0;
}

void send_by_channel(struct errand *errand)
{
    if (errand->is_private) address_directly(errand, errand->answer->ticket.user);
    if (!errand->place.channel)
        open_direct_chat(errand);
    else if (errand->replaces)
        errand_send_page(errand, on_channel(errand, "PATCH /channels/{}/messages/{}", errand->replaces), true,
                         on_channel_page);
    else
        post(errand);
}

static void on_thread(void *context, const struct rest_reply *reply)
{
    struct errand *errand = context;
    /* A thread has the id of the message that it begins at. */
    if (reply->ok || reply->code == CODE_THREAD_EXISTS)
        errand->thread = errand->posted;
    else
        log_warning("discord: cannot begin a thread in channel %" PRIu64 ": %s", errand->place.channel,
                    reply->error);
    errand_finish(errand, DELIVERY_DONE, 0);
}

void begin_thread(struct errand *errand)
{
    const char *name = errand->message->thread_name;
    struct rest_request request = on_channel(errand, "POST /channels/{}/messages/{}/threads", errand->posted);
    request.body = json_object_new_object();
    json_set_text(request.body, "name",
                  arena_bytes(&errand->letter.arena, name, utf8_prefix(name, LONGEST_THREAD_NAME)));
    json_set_integer(request.body, "auto_archive_duration", WEEK_IN_MINUTES);
    rest_call(errand->bot->rest, &request, on_thread, errand);
}
