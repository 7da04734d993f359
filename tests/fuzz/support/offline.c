#include "tests/fuzz/support/offline.h"

#include <sys/queue.h>

#include "adapters/http/client.h"
#include "adapters/http/stream.h"
#include "tests/fuzz/support/fuzz.h"

INSTEAD_OF(http_client_new);
INSTEAD_OF(http_client_close);
INSTEAD_OF(http_start);
INSTEAD_OF(http_cancel);
INSTEAD_OF(http_header);
INSTEAD_OF(http_header_ms);
INSTEAD_OF(http_stream_open);

struct http_call {
    TAILQ_ENTRY(http_call) link;
    char *url; /* NULL while it is being answered */
    http_callback *done;
    void *context;
};

/* One of these three is set. */
struct question {
    TAILQ_ENTRY(question) link;
    void (*stored)(void *context);
    state_loaded *loaded;
    suggestions_found *found;
    void *context;
};

static TAILQ_HEAD(, http_call) calls = TAILQ_HEAD_INITIALIZER(calls);
static TAILQ_HEAD(, question) questions = TAILQ_HEAD_INITIALIZER(questions);

struct http_client *__wrap_http_client_new(uv_loop_t *loop, const struct http_settings *settings)
{
    (void)loop, (void)settings;
    return (struct http_client *)&calls;
}

void __wrap_http_cancel(struct http_call *call)
{
    if (!call || !call->url) return;
    TAILQ_REMOVE(&calls, call, link);
    free(call->url);
    free(call);
}

void __wrap_http_client_close(struct http_client *client)
{
    (void)client;
    for (struct http_call *call = TAILQ_FIRST(&calls), *next; call; call = next) {
        next = TAILQ_NEXT(call, link);
        __wrap_http_cancel(call);
    }
}

struct http_call *__wrap_http_start(struct http_client *client, const struct http_request *request,
                                    http_callback *done, void *context)
{
    (void)client;
    struct http_call *call = allocate(1, sizeof *call);
    *call = (struct http_call){.url = copy_string(request->url), .done = done, .context = context};
    TAILQ_INSERT_TAIL(&calls, call, link);
    return call;
}

const char *__wrap_http_header(const struct http_response *response, const char *name)
{
    (void)response, (void)name;
    return NULL;
}

uint64_t __wrap_http_header_ms(const struct http_response *response, const char *name)
{
    (void)response, (void)name;
    return 0;
}

struct http_stream *__wrap_http_stream_open(uv_loop_t *loop, const struct http_settings *settings,
                                            const char *url, const struct http_stream_callbacks *callbacks,
                                            void *context)
{
    (void)loop, (void)settings, (void)url, (void)callbacks, (void)context;
    abort(); /* a target that needs a stream stands in for whatever opens it */
}

static void ask(struct question question)
{
    struct question *copy = copy_bytes(&question, sizeof question);
    TAILQ_INSERT_TAIL(&questions, copy, link);
}

static void check_message(const struct incoming *message)
{
    REQUIRE(message->sender.id || message->kind == INCOMING_ADDED || message->kind == INCOMING_REMOVED);
    REQUIRE(message->id && message->community && message->channel && message->text);
    REQUIRE(message->attachment.length <= LARGEST_ATTACHMENT);
    for (size_t i = 0; i < message->mention_count; i++)
        REQUIRE(message->mentions[i].id);
}

static void submit(struct port *port, struct batch *batch)
{
    (void)port;
    for (size_t i = 0; i < batch->message_count; i++)
        check_message(&batch->messages[i]);
    if (batch->stored) ask((struct question){.stored = batch->stored, .context = batch->context});
    batch_free(batch);
}

static void load_state(struct port *port, const char *prefix, state_loaded *loaded, void *context)
{
    (void)port, (void)prefix;
    ask((struct question){.loaded = loaded, .context = context});
}

static void suggest(struct port *port, const struct incoming *message, const char *option, const char *typed,
                    suggestions_found *found, void *context)
{
    (void)port;
    REQUIRE(option && typed);
    check_message(message);
    ask((struct question){.found = found, .context = context});
}

static void ignore(struct port *port)
{
    (void)port;
}

/* Once the adapter has stopped, its questions are only dropped. */
static void answer_questions(bool is_running)
{
    for (struct question *first; (first = TAILQ_FIRST(&questions)); free(first)) {
        TAILQ_REMOVE(&questions, first, link);
        if (is_running && first->stored) first->stored(first->context);
        if (is_running && first->loaded) first->loaded(first->context, NULL, 0);
        if (is_running && first->found) first->found(first->context, &(struct suggestion){"e4", "e4"}, 1);
    }
}

void offline_settle(struct offline *offline)
{
    do {
        answer_questions(true);
        uv_run(&offline->loop, UV_RUN_NOWAIT);
    } while (!TAILQ_EMPTY(&questions));
}

bool offline_answer(struct offline *offline, const char *part, int status, const char *body)
{
    struct http_call *call = TAILQ_FIRST(&calls);
    while (call && !strstr(call->url, part))
        call = TAILQ_NEXT(call, link);
    if (!call) return false;
    TAILQ_REMOVE(&calls, call, link);
    free(call->url);
    call->url = NULL;
    struct http_response response = {
        .error = "", .status = status, .body = body, .size = strlen(body), .call = call};
    call->done(call->context, &response);
    free(call);
    offline_settle(offline);
    return true;
}

void offline_start(struct offline *offline, const struct network *network, const char *configuration,
                   const struct command_spec *const *commands)
{
    static struct settings *settings;
    struct problem problem;
    const struct section *const sections[] = {&network->section, NULL};
    if (!settings)
        settings = settings_load(fuzz_file((const uint8_t *)configuration, strlen(configuration)), sections,
                                 &problem);
    REQUIRE(settings && uv_loop_init(&offline->loop) == 0);
    offline->network = network;
    static uint8_t state_key[32];
    offline->port = (struct port){
        .state_keys = {&state_key, 1},
        .share = {.count = 1},
        .loop = &offline->loop,
        .settings = settings,
        .commands = commands,
        .submit = submit,
        .load_state = load_state,
        .suggest = suggest,
        .cut_off = ignore,
        .give_up = ignore,
    };
    offline->adapter = network->start(&offline->port, &problem);
    REQUIRE(offline->adapter);
    offline_settle(offline);
}

void offline_stop(struct offline *offline)
{
    offline->network->stop(offline->adapter);
    answer_questions(false);
    uv_run(&offline->loop, UV_RUN_DEFAULT);
    REQUIRE(uv_loop_close(&offline->loop) == 0);
}
