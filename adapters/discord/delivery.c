#include "adapters/discord/delivery.h"

#include <stdlib.h>

#include "adapters/discord/answer.h"
#include "adapters/discord/letter.h"
#include "adapters/discord/reader.h"
#include "adapters/discord/snowflake.h"
#include "common/log.h"
#include "common/moment.h"
#include "common/strings.h"
#include "common/utf8.h"

#define PATIENCE (8 * SECOND)
/* Another reply to the same interaction may be just behind one that went elsewhere. */
#define PARTING_WAIT (SECOND / 4)

enum {
    FLAG_LOADING = 128,
    LONGEST_THREAD_NAME = 100,
    WEEK_IN_MINUTES = 10080,
    DIRECT_CHATS_REMEMBERED = 4096
};

struct errand {
    TAILQ_ENTRY(errand) link;
    struct bot *bot;
    const struct outgoing *message;
    struct letter letter;
    struct answer *answer; /* NULL if no interaction caused it */

    struct place place; /* with no channel until a direct chat has been opened */
    uint64_t recipient; /* of a direct message */
    uint64_t replaces, reply_to;
    bool is_private;  /* so it goes by the interaction or to its sender directly, and never to the channel */
    bool called_back; /* the page went in a callback, which may have been shown whatever Discord said */
    bool channel_refuses; /* so only the interaction's follow-ups are left */
    bool wants_thread;

    uint64_t posted, thread;
};

struct deliveries {
    struct bot *bot;
    TAILQ_HEAD(, errand) errands;
    bool has_begun;
    struct table direct_chats; /* channel ids by person */
};

static void advance(void *context);

static void free_errand(struct errand *errand)
{
    TAILQ_REMOVE(&errand->bot->deliveries->errands, errand, link);
    answer_release(errand->answer);
    arena_free(&errand->letter.arena);
    free(errand);
}

/* The interaction must be answered, even if its reply went elsewhere or nowhere. */
static void leave_word(struct errand *errand, const char *words)
{
    struct answer *answer = errand->answer;
    if (answer && answer->state != ANSWER_GIVEN && answer->state != ANSWER_VOID)
        answer_part_with(answer, words, PARTING_WAIT);
}

static void point_to_post(struct errand *errand)
{
    struct arena *arena = &errand->letter.arena;
    struct place place = errand->place;
    if (!errand->answer) return;
    errand->answer->is_source_spent = errand->answer->ticket.source_maker != 0;
    leave_word(errand, arena_format(arena, "Done. It goes on here: %s",
                                    markup_address(arena, place.guild, place_id(place), errand->posted)));
}

static void finish(struct errand *errand, enum delivery delivery, int64_t retry_after)
{
    struct bot *bot = errand->bot;
    struct batch *batch = batch_new();
    struct receipt receipt = {
        .number = errand->message->number, .delivery = delivery, .retry_after = retry_after};
    struct place place = errand->place;
    if (delivery == DELIVERY_DONE && errand->posted && !errand->is_private) {
        receipt.message = snowflake_name(&batch->arena, errand->posted);
        receipt.thread = snowflake_name(&batch->arena, errand->thread);
        if (errand->message->game) reader_follow(bot->reader, batch, place, errand->posted);
        if (errand->thread)
            reader_follow(bot->reader, batch, (struct place){place.guild, place.channel, errand->thread},
                          errand->thread);
        point_to_post(errand);
    }
    batch_add_receipt(batch, &receipt);
    free_errand(errand);
    bot->port->submit(bot->port, batch);
}

static uint64_t permissions_to_post(struct place place)
{
    return PERMIT_VIEW | (place.thread ? PERMIT_SEND_IN_THREADS : PERMIT_SEND);
}

static void give_up(struct errand *errand, const struct rest_reply *reply)
{
    if (reply->retry_after) {
        log_warning("discord: a message must wait: %s", reply->error);
        finish(errand, DELIVERY_LATER, reply->retry_after);
        return;
    }
    struct buffer why = {.arena = &errand->letter.arena};
    uint64_t lacking =
        permissions_to_post(errand->place) & ~guilds_bot_permissions(&errand->bot->guilds, errand->place);
    buffer_add_text(&why, lacking ? "the bot lacks " : reply->error);
    if (lacking) permissions_add_names(&why, lacking);
    log_at(errand->recipient ? LEVEL_INFO : LEVEL_WARNING, "discord: cannot write to %s %" PRIu64 ": %s",
           errand->recipient ? "user" : "channel",
           errand->recipient ? errand->recipient : place_id(errand->place), buffer_text(&why));
    leave_word(errand, errand->recipient ? "Discord would not let me send a direct message."
                                         : arena_format(why.arena, "I could not write in <#%" PRIu64 ">: %s.",
                                                        place_id(errand->place),
                                                        lacking ? buffer_text(&why) : "Discord refused"));
    finish(errand, DELIVERY_FAILED, 0);
}

static void page_sent(struct errand *errand, struct json_object *posted)
{
    errand->posted = snowflake_get(posted, "id");
    errand->replaces = errand->reply_to = 0;
    errand->called_back = false;
    errand->letter.page++;
}

/* Whether the upload may be why a request failed; if so, the message goes on without it. */
static bool drops_upload(struct errand *errand, const struct rest_reply *reply)
{
    bool is_refused = reply->status == 413 || reply->code == CODE_REQUEST_TOO_LARGE ||
                      reply->code == CODE_FILE_TOO_LARGE || reply->code == CODE_UPLOADS_LIMITED ||
                      reply->code == CODE_MISSING_PERMISSIONS;
    /* A board is as good in text, so it does not wait for uploads to mend. A file does. */
    bool is_stuck = reply->retry_after && reply->status != 429 && errand->message->picture.png.length;
    if (!letter_upload(&errand->letter).name || !(is_refused || is_stuck)) return false;
    log_info("discord: sending a message without its upload: %s", reply->error);
    errand->letter.without_upload = true;
    letter_write(&errand->letter, errand->bot);
    return true;
}

static void send_page(struct errand *errand, struct rest_request request, bool is_edit, rest_callback *done)
{
    if (!request.body) request.body = letter_body(&errand->letter, errand->is_private, is_edit);
    request.file = letter_upload(&errand->letter);
    rest_call(errand->bot->rest, &request, done, errand);
}

/* By the interaction. */

static void answered(struct errand *errand, struct json_object *posted)
{
    /* A draft's buttons are done with once the turn is out, or once newer ones are. */
    bool is_outdone = !errand->is_private || errand->message->action_count;
    if (is_outdone && snowflake_get(posted, "id") != errand->answer->ticket.source)
        answer_clear_source(errand->answer);
    errand->answer->state = ANSWER_GIVEN;
    page_sent(errand, posted);
}

static void on_called_back(void *context, const struct rest_reply *reply)
{
    struct errand *errand = context;
    if (reply->ok)
        answered(errand, json_get_object(json_get_object(reply->body, "resource"), "message"));
    else
        errand->answer->state =
            !reply->retry_after && drops_upload(errand, reply) ? ANSWER_OWED : ANSWER_UNKNOWN;
    advance(errand);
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
        give_up(errand, reply);
        return;
    }
    errand->answer->state = reply->code == CODE_UNKNOWN_MESSAGE ? ANSWER_GIVEN : ANSWER_VOID;
    advance(errand);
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
    advance(errand);
}

static void on_deferral_deleted(void *context, const struct rest_reply *reply)
{
    struct errand *errand = context;
    if (reply->ok) {
        errand->answer->state = ANSWER_GIVEN;
        advance(errand);
    } else {
        webhook_failed(errand, reply);
    }
}

static void on_webhook_page(void *context, const struct rest_reply *reply)
{
    struct errand *errand = context;
    if (reply->ok) {
        answered(errand, reply->body);
    } else if (drops_upload(errand, reply)) {
        if (errand->answer->state == ANSWER_ON_ITS_WAY) errand->answer->state = ANSWER_DEFERRED;
    } else {
        /* A follow-up has no message to be unknown, and must not be tried for ever. */
        struct rest_reply fault = *reply;
        if (errand->answer->state == ANSWER_GIVEN) fault.code = 0;
        webhook_failed(errand, &fault);
        return;
    }
    advance(errand);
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
    send_page(errand, on_webhook(errand, "PATCH /webhooks/{}/{}/messages/{}"), true, on_webhook_page);
}

static bool belongs_with_interaction(const struct errand *errand)
{
    if (!errand->answer || errand->recipient) return false;
    return errand->is_private || place_id(errand->answer->ticket.place) == place_id(errand->place);
}

/* False if the interaction is of no more use for this page. */
static bool send_by_interaction(struct errand *errand)
{
    switch (errand->answer->state) {
    case ANSWER_OWED: call_back(errand); break;
    case ANSWER_ON_ITS_WAY: answer_await(errand->answer, advance, errand); break;
    case ANSWER_DEFERRED: complete_deferral(errand); break;
    case ANSWER_UNKNOWN: touch_original(errand, "GET /webhooks/{}/{}/messages/{}", on_looked_at); break;
    case ANSWER_GIVEN:
        /* A channel message is better where it can be had: it has a nonce, so a retry cannot double it. */
        if (!errand->is_private && !errand->channel_refuses) return false;
        send_page(errand, on_webhook(errand, "POST /webhooks/{}/{}"), false, on_webhook_page);
        break;
    case ANSWER_VOID: return false;
    }
    return true;
}

/* By the channel. */

static struct rest_request on_channel(struct errand *errand, const char *route, uint64_t message)
{
    struct arena *arena = &errand->letter.arena;
    return (struct rest_request){
        .route = route,
        .arguments = {arena_string(arena, snowflake_text(place_id(errand->place)).text),
                      arena_string(arena, snowflake_text(message).text)},
        .patience = PATIENCE,
    };
}

/* Finds another way after a refusal, if there is one. */
static bool changes_course(struct errand *errand, const struct rest_reply *reply)
{
    if (drops_upload(errand, reply)) return true;
    if (reply->retry_after) return false;
    if (errand->replaces) {
        errand->replaces = 0;
    } else if (errand->reply_to && (reply->code == CODE_NO_HISTORY || reply->status == 400)) {
        errand->reply_to = 0;
    } else if (!errand->channel_refuses && belongs_with_interaction(errand) &&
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
        page_sent(errand, reply->body);
    } else if (!changes_course(errand, reply)) {
        give_up(errand, reply);
        return;
    }
    advance(errand);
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
    send_page(errand, request, false, on_channel_page);
}

static void on_direct_chat(void *context, const struct rest_reply *reply)
{
    struct errand *errand = context;
    struct table *known = &errand->bot->deliveries->direct_chats;
    errand->place.channel = reply->ok ? snowflake_get(reply->body, "id") : 0;
    if (!errand->place.channel) {
        give_up(errand, reply);
        return;
    }
    struct snowflake_text person = snowflake_text(errand->recipient);
    if (table_count(known) >= DIRECT_CHATS_REMEMBERED) table_free(known, free);
    if (!table_get(known, person.text))
        table_put(known, person.text, copy_bytes(&errand->place.channel, sizeof(uint64_t)));
    advance(errand);
}

static void open_direct_chat(struct errand *errand)
{
    struct rest_request request = {
        .route = "POST /users/@me/channels", .body = json_object_new_object(), .patience = PATIENCE};
    json_set_text(request.body, "recipient_id", snowflake_text(errand->recipient).text);
    rest_call(errand->bot->rest, &request, on_direct_chat, errand);
}

static void address_to(struct errand *errand, uint64_t person)
{
    const uint64_t *known = table_get(&errand->bot->deliveries->direct_chats, snowflake_text(person).text);
    errand->recipient = person;
    errand->place = (struct place){.channel = known ? *known : 0};
    errand->is_private = errand->wants_thread = false;
    errand->replaces = errand->reply_to = 0;
}

static void send_by_channel(struct errand *errand)
{
    if (errand->is_private) address_to(errand, errand->answer->ticket.user);
    if (!errand->place.channel)
        open_direct_chat(errand);
    else if (errand->replaces)
        send_page(errand, on_channel(errand, "PATCH /channels/{}/messages/{}", errand->replaces), true,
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
    finish(errand, DELIVERY_DONE, 0);
}

static void begin_thread(struct errand *errand)
{
    const char *name = errand->message->thread_name;
    struct rest_request request = on_channel(errand, "POST /channels/{}/messages/{}/threads", errand->posted);
    request.body = json_object_new_object();
    json_set_text(request.body, "name",
                  arena_bytes(&errand->letter.arena, name, utf8_prefix(name, LONGEST_THREAD_NAME)));
    json_set_integer(request.body, "auto_archive_duration", WEEK_IN_MINUTES);
    rest_call(errand->bot->rest, &request, on_thread, errand);
}

static void advance(void *context)
{
    struct errand *errand = context;
    if (errand->letter.page < errand->letter.pages.count) {
        if (!belongs_with_interaction(errand) || !send_by_interaction(errand)) send_by_channel(errand);
    } else if (errand->wants_thread && errand->posted) {
        begin_thread(errand);
    } else {
        finish(errand, DELIVERY_DONE, 0);
    }
}

/* Does without what the bot may not do, and has the message say so, rather than be refused. */
static void fit_permissions(struct errand *errand)
{
    const struct outgoing *message = errand->message;
    bool by_interaction = belongs_with_interaction(errand);
    uint64_t held = by_interaction ? errand->answer->ticket.permissions
                                   : guilds_bot_permissions(&errand->bot->guilds, errand->place);
    uint64_t needed =
        by_interaction && !errand->is_private && message->game ? permissions_to_post(errand->place) : 0;
    if (message->picture.png.length || message->file.name) needed |= PERMIT_ATTACH;
    if (errand->wants_thread) needed |= PERMIT_CREATE_THREADS | PERMIT_SEND_IN_THREADS;
    errand->letter.lacking = needed & ~held;
    errand->letter.without_upload = errand->letter.lacking & PERMIT_ATTACH;
    if (errand->letter.lacking & (PERMIT_CREATE_THREADS | PERMIT_SEND_IN_THREADS))
        errand->wants_thread = false;
    if (!(held & PERMIT_HISTORY)) errand->reply_to = 0;
}

static void begin(struct errand *errand)
{
    const struct outgoing *message = errand->message;
    uint64_t community = snowflake_named(message->community), channel = snowflake_named(message->channel);
    errand->answer = answer_find(errand->bot, message->answer_token);
    errand->place =
        (struct place){community == channel ? 0 : community, channel, snowflake_named(message->thread)};
    errand->replaces = snowflake_named(message->replaces);
    errand->reply_to = errand->answer && same_text(message->reply_to, message->cause)
                           ? 0
                           : snowflake_named(message->reply_to);
    errand->is_private = message->is_private && errand->answer;
    errand->wants_thread =
        message->thread_name && errand->place.guild && !errand->place.thread && !errand->is_private;
    if (message->direct_to) address_to(errand, snowflake_named(message->direct_to));
    fit_permissions(errand);
    letter_write(&errand->letter, errand->bot);
    advance(errand);
}

void deliveries_add(struct deliveries *deliveries, const struct outgoing *message)
{
    struct errand *errand = allocate(1, sizeof *errand);
    *errand = (struct errand){.bot = deliveries->bot, .message = message, .letter = {.message = message}};
    TAILQ_INSERT_TAIL(&deliveries->errands, errand, link);
    if (deliveries->has_begun) begin(errand);
}

void deliveries_begin(struct deliveries *deliveries)
{
    deliveries->has_begun = true;
    for (struct errand *errand = TAILQ_FIRST(&deliveries->errands), *next; errand; errand = next) {
        next = TAILQ_NEXT(errand, link);
        begin(errand);
    }
}

struct deliveries *deliveries_new(struct bot *bot)
{
    struct deliveries *deliveries = allocate(1, sizeof *deliveries);
    deliveries->bot = bot;
    TAILQ_INIT(&deliveries->errands);
    return deliveries;
}

void deliveries_free(struct deliveries *deliveries)
{
    for (struct errand *errand = TAILQ_FIRST(&deliveries->errands), *next; errand; errand = next) {
        next = TAILQ_NEXT(errand, link);
        free_errand(errand);
    }
    table_free(&deliveries->direct_chats, free);
    free(deliveries);
}
