#include "adapters/discord/api/interaction_response.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/alarm.h"
#include "adapters/discord/api/choices.h"
#include "adapters/discord/api/markup.h"
#include "adapters/discord/api/snowflake.h"
#include "common/moment.h"
#include "common/strings.h"

/* Wait at least this long however old the interaction seems, since our clock may be wrong. */
#define LEAST_TIME_TO_ANSWER (300)
#define CALLBACK_TIMEOUT (2 * SECOND)
#define WEBHOOK_TIMEOUT (15 * SECOND)
#define TOKEN_LIFE (15 * MINUTE)
/* After this, the person is shown "The application did not respond". */
#define DISCORDS_DEADLINE (3 * SECOND)
#define LATEST_RETRY (2 * MINUTE)

/* The state of an older response is fetched from Discord if it is needed again. */
enum { RESPONSES_REMEMBERED = 1024, TOKEN_VERSION = 1, TOKEN_NUMBERS = 9 };

struct interaction_responses {
    struct table by_id;
    TAILQ_HEAD(responses_by_age, interaction_response) by_age;
};

struct interaction_responses *responses_new(void)
{
    struct interaction_responses *responses = allocate(1, sizeof *responses);
    TAILQ_INIT(&responses->by_age);
    return responses;
}

static void free_response(void *context)
{
    struct interaction_response *response = context;
    alarm_free(response->alarm);
    json_object_put(response->menu_rows);
    free(response->command);
    free(response->fallback);
    free((char *)response->token.secret);
    free(response);
}

void responses_free(struct interaction_responses *responses)
{
    table_free(&responses->by_id, free_response);
    free(responses);
}

static void forget_oldest(struct interaction_responses *responses)
{
    struct interaction_response *response = TAILQ_FIRST(&responses->by_age);
    for (struct interaction_response *next; table_count(&responses->by_id) > RESPONSES_REMEMBERED && response;
         response = next) {
        next = TAILQ_NEXT(response, by_age);
        if (response->state == RESPONSE_DUE) return; /* newer ones are mostly still due too */
        if (response->holders || response->state == RESPONSE_IN_FLIGHT || alarm_is_set(response->alarm))
            continue;
        TAILQ_REMOVE(&responses->by_age, response, by_age);
        free_response(table_remove(&responses->by_id, snowflake_text(response->token.id).text));
    }
}

static void response_set_state(struct interaction_response *response, enum response_state state)
{
    void (*waiter)(void *context) = response->waiter;
    response->state = state;
    response->waiter = NULL;
    if (waiter) waiter(response->waiter_context);
}

void response_await(struct interaction_response *response, void (*waiter)(void *context), void *context)
{
    response->waiter = waiter;
    response->waiter_context = context;
}

static void on_given(void *context, const struct rest_reply *reply)
{
    response_set_state(context, reply->ok ? RESPONSE_SENT : RESPONSE_UNKNOWN);
}

void response_call_back(struct interaction_response *response, enum callback_type type,
                        struct json_object *data, struct file file, rest_callback *done, void *context)
{
    struct snowflake_text id = snowflake_text(response->token.id);
    bool shows_message = type == CALLBACK_MESSAGE || type == CALLBACK_UPDATE;
    struct rest_request request = {
        .route = shows_message ? "POST /interactions/{}/{}/callback?with_response=true"
                               : "POST /interactions/{}/{}/callback",
        .arguments = {id.text, response->token.secret},
        .body = json_object_new_object(),
        .file = file,
        .by_token = true,
        .timeout = CALLBACK_TIMEOUT,
    };
    json_set_integer(request.body, "type", type);
    if (data) json_object_object_add(request.body, "data", data);
    json_object_put(response->menu_rows);
    response->menu_rows = NULL;
    response->state = RESPONSE_IN_FLIGHT;
    rest_call(response->bot->rest, &request, done ? done : on_given, done ? context : response);
}

static void on_menu_cleared(void *context, const struct rest_reply *reply)
{
    struct interaction_response *response = context;
    response->has_cleared_menu = true;
    if (reply->status == 400 || reply->status == 403)
        response_set_state(response, RESPONSE_DUE);
    else
        on_given(response, reply);
}

void response_clear_menu(struct interaction_response *response)
{
    struct json_object *unchanged = json_object_new_object();
    json_share(unchanged, "components", response->menu_rows);
    json_set_array(json_set_object(unchanged, "allowed_mentions"), "parse");
    response_call_back(response, CALLBACK_UPDATE, unchanged, (struct file){0}, on_menu_cleared, response);
}

struct rest_request response_request(struct arena *arena, const struct interaction_response *response,
                                     const char *route)
{
    const char *application = arena_string(arena, snowflake_text(response->bot->application).text);
    return (struct rest_request){
        .route = route,
        .arguments = {application, response->token.secret, "@original"},
        .by_token = true,
        .timeout = WEBHOOK_TIMEOUT,
    };
}

/* Takes `body`. */
static void call_webhook(struct interaction_response *response, const char *route, const char *message,
                         struct json_object *body, rest_callback *done)
{
    struct arena arena = {0};
    struct rest_request request = response_request(&arena, response, route);
    request.arguments[2] = message;
    request.body = body;
    rest_call(response->bot->rest, &request, done, response);
    arena_free(&arena);
}

static struct json_object *fallback_body(const struct interaction_response *response)
{
    return markup_body(&(struct page){.content = response->fallback}, true);
}

static struct json_object *edit_to_words_alone(const char *content)
{
    struct json_object *body = markup_body(&(struct page){.content = content}, false);
    json_set_array(body, "components");
    json_set_array(body, "attachments");
    return body;
}

static void on_deferral_deleted(void *context, const struct rest_reply *reply)
{
    if (reply->ok) call_webhook(context, "POST /webhooks/{}/{}", NULL, fallback_body(context), NULL);
    on_given(context, reply);
}

static void on_deferred(void *context, const struct rest_reply *reply)
{
    struct interaction_response *response = context;
    if (response->fallback) alarm_set(response->alarm, 0);
    response_set_state(response, reply->ok ? RESPONSE_DEFERRED : RESPONSE_UNKNOWN);
}

static void on_alarm(void *context)
{
    struct interaction_response *response = context;
    if (response->state == RESPONSE_DUE && response->wants_choices) {
        response_call_back(response, CALLBACK_CHOICES, choices_write(NULL, 0), (struct file){0}, NULL, NULL);
    } else if (response->state == RESPONSE_DUE && response->fallback && response->may_replace_source) {
        response_call_back(response, CALLBACK_UPDATE, edit_to_words_alone(response->fallback),
                           (struct file){0}, NULL, NULL);
    } else if (response->state == RESPONSE_DUE && response->fallback) {
        response_call_back(response, CALLBACK_MESSAGE, fallback_body(response), (struct file){0}, NULL, NULL);
    } else if (response->state == RESPONSE_DUE) {
        response_call_back(response, CALLBACK_DEFERRAL, NULL, (struct file){0}, on_deferred, response);
    } else if (response->state == RESPONSE_DEFERRED && response->fallback) {
        response->state = RESPONSE_IN_FLIGHT;
        call_webhook(response, "DELETE /webhooks/{}/{}/messages/{}", "@original", NULL, on_deferral_deleted);
    }
}

void response_set_fallback(struct interaction_response *response, const char *content, int64_t wait)
{
    free(response->fallback);
    response->fallback = copy_string(content);
    bool would_be_late = response->state == RESPONSE_DUE && steady_time() + wait > response->defer_at;
    if (wait == 0 || !would_be_late) alarm_set(response->alarm, wait);
}

static struct interaction_response *remembered(const struct bot *bot, uint64_t id)
{
    return table_get(&bot->responses->by_id, snowflake_text(id).text);
}

void response_retire_source(struct interaction_response *response, const char *content)
{
    struct interaction_response *maker = remembered(response->bot, response->token.source_interaction);
    response->token.source_interaction = 0;
    /* A later press may have put its own answer there. */
    if (maker && maker->last_press == response->token.id &&
        wall_time() - snowflake_time(maker->token.id) < TOKEN_LIFE)
        call_webhook(maker, "PATCH /webhooks/{}/{}/messages/{}", snowflake_text(response->token.source).text,
                     edit_to_words_alone(content), NULL);
}

const char *response_source_command(const struct interaction_response *response)
{
    const struct interaction_response *maker = remembered(response->bot, response->token.source_interaction);
    return maker ? maker->command : NULL;
}

/* Chat refuses a second press that names a game (#12) or a tournament (=3). One such as "play computer" would
 * be done twice. */
static bool is_double_press(const struct interaction_response *response,
                            const struct interaction_response *earlier)
{
    return response->token.source && response->token.source == earlier->token.source &&
           !response->menu_rows && !strpbrk(response->command, "#=");
}

/* Both times are Discord's own, so our clock does not come into it. */
struct interaction_response *response_find_first_try(const struct interaction_response *response)
{
    const struct interaction_token *token = &response->token;
    bool is_their_last = true;
    for (struct interaction_response *earlier = TAILQ_PREV(response, responses_by_age, by_age); earlier;
         earlier = TAILQ_PREV(earlier, responses_by_age, by_age)) {
        if (earlier->token.user != token->user || place_id(earlier->token.place) != place_id(token->place))
            continue;
        if (!same_text(earlier->command, response->command)) {
            is_their_last = false;
            continue;
        }
        int64_t gap = snowflake_time(token->id) - snowflake_time(earlier->token.id);
        bool is_repeat = gap < DISCORDS_DEADLINE ? is_their_last && is_double_press(response, earlier)
                                                 : gap < LATEST_RETRY && earlier->state != RESPONSE_SENT;
        if (!is_repeat) return NULL;
        earlier->holders++;
        return earlier;
    }
    return NULL;
}

void response_note_reply(struct interaction_response *response, enum first_reply reply)
{
    if (response->first_reply != FIRST_REPLY_AWAITED) return;
    response->first_reply = reply;
    if (response->on_reply) response->on_reply(response->on_reply_context);
}

void response_await_reply(struct interaction_response *response, void (*on_reply)(void *context),
                          void *context)
{
    response->on_reply = on_reply;
    response->on_reply_context = context;
}

static struct interaction_response *remember(struct bot *bot, const struct interaction_token *token,
                                             enum response_state state)
{
    struct interaction_response *response = allocate(1, sizeof *response);
    *response = (struct interaction_response){.token = *token, .state = state, .bot = bot, .holders = 1};
    response->token.secret = copy_string(token->secret);
    response->alarm = alarm_new(bot->port->loop, on_alarm, response);
    table_put(&bot->responses->by_id, snowflake_text(token->id).text, response);
    TAILQ_INSERT_TAIL(&bot->responses->by_age, response, by_age);
    forget_oldest(bot->responses);
    return response;
}

/* The token goes into a URL unescaped, so only harmless characters are accepted. */
static bool is_token(const char *token)
{
    for (const char *at = token; at && *at; at++)
        if (!isalnum((unsigned char)*at) && !strchr("-_.=+:", *at)) return false;
    return token && isalnum((unsigned char)*token);
}

struct interaction_response *response_open(struct bot *bot, const struct interaction_token *token)
{
    if (!token->id || !is_token(token->secret) || remembered(bot, token->id)) return NULL;
    struct interaction_response *response = remember(bot, token, RESPONSE_DUE);
    struct interaction_response *maker = remembered(bot, token->source_interaction);
    if (maker) maker->last_press = token->id;
    int64_t age = wall_time() - snowflake_time(token->id);
    int64_t wait = PROMPT_ANSWER_MS - (age > 0 ? age : 0);
    if (wait < LEAST_TIME_TO_ANSWER) wait = LEAST_TIME_TO_ANSWER;
    response->defer_at = steady_time() + wait;
    alarm_set(response->alarm, wait);
    return response;
}

/* An answer token is these numbers in decimal, each followed by a space, and then Discord's token. */
static void list_numbers(struct interaction_token *token, uint64_t *version,
                         uint64_t *numbers[static TOKEN_NUMBERS])
{
    uint64_t *all[TOKEN_NUMBERS] = {
        version,
        &token->id,
        &token->user,
        &token->place.guild,
        &token->place.channel,
        &token->place.thread,
        &token->permissions,
        &token->source,
        &token->source_interaction,
    };
    memcpy(numbers, all, sizeof all);
}

const char *answer_token(struct arena *arena, const struct interaction_response *response)
{
    struct interaction_token token = response->token;
    uint64_t version = TOKEN_VERSION, *numbers[TOKEN_NUMBERS];
    list_numbers(&token, &version, numbers);
    struct buffer out = {.arena = arena};
    for (size_t i = 0; i < TOKEN_NUMBERS; i++)
        buffer_format(&out, "%" PRIu64 " ", *numbers[i]);
    buffer_add_text(&out, token.secret);
    return buffer_text(&out);
}

static bool read_token(const char *text, struct interaction_token *token)
{
    uint64_t version = 0, *numbers[TOKEN_NUMBERS];
    list_numbers(token, &version, numbers);
    for (size_t i = 0; i < TOKEN_NUMBERS; i++) {
        char *end = NULL;
        *numbers[i] = strtoull(text, &end, 10);
        if (*end != ' ') return false;
        text = end + 1;
    }
    token->secret = text;
    return version == TOKEN_VERSION && is_token(text);
}

struct interaction_response *response_find(struct bot *bot, const char *answer_token)
{
    struct interaction_token token = {0};
    if (!answer_token || !read_token(answer_token, &token)) return NULL;
    struct interaction_response *response = remembered(bot, token.id);
    if (response)
        response->holders++;
    else
        response = remember(bot, &token, RESPONSE_UNKNOWN);
    bool is_settled = response->state != RESPONSE_DUE && response->state != RESPONSE_IN_FLIGHT;
    if (is_settled && wall_time() - snowflake_time(token.id) > TOKEN_LIFE) response->state = RESPONSE_EXPIRED;
    return response;
}

void response_release(struct interaction_response *response)
{
    if (response) response->holders--;
}
