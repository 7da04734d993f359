#include "adapters/discord/answer.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/alarm.h"
#include "adapters/discord/markup.h"
#include "adapters/discord/snowflake.h"
#include "common/moment.h"

/* However old the interaction seems, since our clock may be wrong. */
#define LEAST_TIME_TO_ANSWER (300)
#define CALLBACK_TIMEOUT (2 * SECOND)
#define WEBHOOK_TIMEOUT (15 * SECOND)
#define TOKEN_LIFE (15 * MINUTE)

/* One that has been forgotten costs a request to ask Discord about. */
enum { ANSWERS_REMEMBERED = 1024, TICKET_VERSION = 1, TICKET_NUMBERS = 9 };

struct answers {
    struct table by_id;
    TAILQ_HEAD(, answer) by_age;
};

struct answers *answers_new(void)
{
    struct answers *answers = allocate(1, sizeof *answers);
    TAILQ_INIT(&answers->by_age);
    return answers;
}

static void free_answer(void *context)
{
    struct answer *answer = context;
    alarm_free(answer->alarm);
    free(answer->parting);
    free((char *)answer->ticket.token);
    free(answer);
}

void answers_free(struct answers *answers)
{
    table_free(&answers->by_id, free_answer);
    free(answers);
}

static void forget_oldest(struct answers *answers)
{
    struct answer *answer = TAILQ_FIRST(&answers->by_age);
    for (struct answer *next; table_count(&answers->by_id) > ANSWERS_REMEMBERED && answer; answer = next) {
        next = TAILQ_NEXT(answer, by_age);
        if (answer->state == ANSWER_OWED) return; /* and so are most of those after it */
        if (answer->holders || answer->state == ANSWER_ON_ITS_WAY || alarm_is_set(answer->alarm)) continue;
        TAILQ_REMOVE(&answers->by_age, answer, by_age);
        free_answer(table_remove(&answers->by_id, snowflake_text(answer->ticket.id).text));
    }
}

void answer_set_state(struct answer *answer, enum answer_state state)
{
    void (*waiter)(void *context) = answer->waiter;
    answer->state = state;
    answer->waiter = NULL;
    if (waiter) waiter(answer->waiter_context);
}

void answer_await(struct answer *answer, void (*waiter)(void *context), void *context)
{
    answer->waiter = waiter;
    answer->waiter_context = context;
}

static void on_given(void *context, const struct rest_reply *reply)
{
    answer_set_state(context, reply->ok ? ANSWER_GIVEN : ANSWER_UNKNOWN);
}

void answer_call_back(struct answer *answer, enum callback_type type, struct json_object *data,
                      struct file file, rest_callback *done, void *context)
{
    struct snowflake_text id = snowflake_text(answer->ticket.id);
    bool shows_message = type == CALLBACK_MESSAGE || type == CALLBACK_UPDATE;
    struct rest_request request = {
        .route = shows_message ? "POST /interactions/{}/{}/callback?with_response=true"
                               : "POST /interactions/{}/{}/callback",
        .arguments = {id.text, answer->ticket.token},
        .body = json_object_new_object(),
        .file = file,
        .by_token = true,
        .timeout = CALLBACK_TIMEOUT,
    };
    json_set_integer(request.body, "type", type);
    if (data) json_object_object_add(request.body, "data", data);
    answer->state = ANSWER_ON_ITS_WAY;
    rest_call(answer->bot->rest, &request, done ? done : on_given, done ? context : answer);
}

struct rest_request answer_request(struct arena *arena, const struct answer *answer, const char *route)
{
    const char *application = arena_string(arena, snowflake_text(answer->bot->application).text);
    return (struct rest_request){
        .route = route,
        .arguments = {application, answer->ticket.token, "@original"},
        .by_token = true,
        .timeout = WEBHOOK_TIMEOUT,
    };
}

/* Takes `body`. */
static void call_webhook(struct answer *answer, const char *route, const char *message,
                         struct json_object *body, rest_callback *done)
{
    struct arena arena = {0};
    struct rest_request request = answer_request(&arena, answer, route);
    request.arguments[2] = message;
    request.body = body;
    rest_call(answer->bot->rest, &request, done, answer);
    arena_free(&arena);
}

static struct json_object *parting_body(const struct answer *answer)
{
    return markup_body(&(struct page){.content = answer->parting}, true);
}

static struct json_object *parting_edit(const struct answer *answer)
{
    struct json_object *body = markup_body(&(struct page){.content = answer->parting}, false);
    json_set_array(body, "components");
    json_set_array(body, "attachments");
    return body;
}

static void on_deferral_deleted(void *context, const struct rest_reply *reply)
{
    if (reply->ok) call_webhook(context, "POST /webhooks/{}/{}", NULL, parting_body(context), NULL);
    on_given(context, reply);
}

static void on_deferred(void *context, const struct rest_reply *reply)
{
    struct answer *answer = context;
    if (answer->parting) alarm_set(answer->alarm, 0);
    answer_set_state(answer, reply->ok ? ANSWER_DEFERRED : ANSWER_UNKNOWN);
}

static void on_alarm(void *context)
{
    struct answer *answer = context;
    if (answer->state == ANSWER_OWED && answer->wants_choices) {
        struct json_object *none = json_object_new_object();
        json_set_array(none, "choices");
        answer_call_back(answer, CALLBACK_CHOICES, none, (struct file){0}, NULL, NULL);
    } else if (answer->state == ANSWER_OWED && answer->parting && answer->is_source_spent) {
        answer_call_back(answer, CALLBACK_UPDATE, parting_edit(answer), (struct file){0}, NULL, NULL);
    } else if (answer->state == ANSWER_OWED && answer->parting) {
        answer_call_back(answer, CALLBACK_MESSAGE, parting_body(answer), (struct file){0}, NULL, NULL);
    } else if (answer->state == ANSWER_OWED) {
        answer_call_back(answer, CALLBACK_DEFERRAL, NULL, (struct file){0}, on_deferred, answer);
    } else if (answer->state == ANSWER_DEFERRED && answer->parting) {
        answer->state = ANSWER_ON_ITS_WAY;
        call_webhook(answer, "DELETE /webhooks/{}/{}/messages/{}", "@original", NULL, on_deferral_deleted);
    }
}

void answer_part_with(struct answer *answer, const char *content, int64_t wait)
{
    free(answer->parting);
    answer->parting = copy_string(content);
    bool would_be_late = answer->state == ANSWER_OWED && steady_time() + wait > answer->defer_at;
    if (wait == 0 || !would_be_late) alarm_set(answer->alarm, wait);
}

static struct answer *remembered(const struct bot *bot, uint64_t id)
{
    return table_get(&bot->answers->by_id, snowflake_text(id).text);
}

void answer_clear_source(struct answer *answer)
{
    struct answer *maker = remembered(answer->bot, answer->ticket.source_maker);
    answer->ticket.source_maker = 0;
    if (maker && wall_time() - snowflake_time(maker->ticket.id) < TOKEN_LIFE)
        call_webhook(maker, "DELETE /webhooks/{}/{}/messages/{}", snowflake_text(answer->ticket.source).text,
                     NULL, NULL);
}

static struct answer *remember(struct bot *bot, const struct ticket *ticket, enum answer_state state)
{
    struct answer *answer = allocate(1, sizeof *answer);
    *answer = (struct answer){.ticket = *ticket, .state = state, .bot = bot, .holders = 1};
    answer->ticket.token = copy_string(ticket->token);
    answer->alarm = alarm_new(bot->port->loop, on_alarm, answer);
    table_put(&bot->answers->by_id, snowflake_text(ticket->id).text, answer);
    TAILQ_INSERT_TAIL(&bot->answers->by_age, answer, by_age);
    forget_oldest(bot->answers);
    return answer;
}

/* It goes into a URL as it is. */
static bool is_token(const char *token)
{
    for (const char *at = token; at && *at; at++)
        if (!isalnum((unsigned char)*at) && !strchr("-_.=+:", *at)) return false;
    return token && isalnum((unsigned char)*token);
}

struct answer *answer_open(struct bot *bot, const struct ticket *ticket)
{
    if (!ticket->id || !is_token(ticket->token) || remembered(bot, ticket->id)) return NULL;
    struct answer *answer = remember(bot, ticket, ANSWER_OWED);
    int64_t age = wall_time() - snowflake_time(ticket->id);
    int64_t wait = PROMPT_ANSWER_MS - (age > 0 ? age : 0);
    if (wait < LEAST_TIME_TO_ANSWER) wait = LEAST_TIME_TO_ANSWER;
    answer->defer_at = steady_time() + wait;
    alarm_set(answer->alarm, wait);
    return answer;
}

/* An answer token is these numbers in decimal, each followed by a space, and then Discord's token. */
static void list_numbers(struct ticket *ticket, uint64_t *version, uint64_t *numbers[static TICKET_NUMBERS])
{
    uint64_t *all[TICKET_NUMBERS] = {
        version,
        &ticket->id,
        &ticket->user,
        &ticket->place.guild,
        &ticket->place.channel,
        &ticket->place.thread,
        &ticket->permissions,
        &ticket->source,
        &ticket->source_maker,
    };
    memcpy(numbers, all, sizeof all);
}

const char *answer_token(struct arena *arena, const struct answer *answer)
{
    struct ticket ticket = answer->ticket;
    uint64_t version = TICKET_VERSION, *numbers[TICKET_NUMBERS];
    list_numbers(&ticket, &version, numbers);
    struct buffer out = {.arena = arena};
    for (size_t i = 0; i < TICKET_NUMBERS; i++)
        buffer_format(&out, "%" PRIu64 " ", *numbers[i]);
    buffer_add_text(&out, ticket.token);
    return buffer_text(&out);
}

static bool read_ticket(const char *text, struct ticket *ticket)
{
    uint64_t version = 0, *numbers[TICKET_NUMBERS];
    list_numbers(ticket, &version, numbers);
    for (size_t i = 0; i < TICKET_NUMBERS; i++) {
        char *end = NULL;
        *numbers[i] = strtoull(text, &end, 10);
        if (*end != ' ') return false;
        text = end + 1;
    }
    ticket->token = text;
    return version == TICKET_VERSION && is_token(text);
}

struct answer *answer_find(struct bot *bot, const char *answer_token)
{
    struct ticket ticket = {0};
    if (!answer_token || !read_ticket(answer_token, &ticket)) return NULL;
    struct answer *answer = remembered(bot, ticket.id);
    if (answer)
        answer->holders++;
    else
        answer = remember(bot, &ticket, ANSWER_UNKNOWN);
    bool is_settled = answer->state != ANSWER_OWED && answer->state != ANSWER_ON_ITS_WAY;
    if (is_settled && wall_time() - snowflake_time(ticket.id) > TOKEN_LIFE) answer->state = ANSWER_VOID;
    return answer;
}

void answer_release(struct answer *answer)
{
    if (answer) answer->holders--;
}
