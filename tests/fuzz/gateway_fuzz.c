/* The whole Discord adapter. A line is a Gateway payload; {"status": N, "to": "PART OF A URL", "body": ...},
 * which answers a request; or {"close": CODE}. */
#include "adapters/discord/gateway/websocket.h"
#include "common/json.h"
#include "tests/fuzz/support/fuzz.h"
#include "tests/fuzz/support/offline.h"

INSTEAD_OF(websocket_open);
INSTEAD_OF(websocket_send);
INSTEAD_OF(websocket_close);

static struct websocket {
    const struct websocket_callbacks *callbacks; /* NULL while it is closed */
    void *context;
} gateway;

struct websocket *__wrap_websocket_open(uv_loop_t *loop, const struct http_settings *settings,
                                        const char *url, const char *query,
                                        const struct websocket_callbacks *callbacks, void *context)
{
    (void)loop, (void)settings, (void)url, (void)query;
    gateway = (struct websocket){callbacks, context};
    return &gateway;
}

void __wrap_websocket_send(struct websocket *socket, const char *text)
{
    REQUIRE(socket && socket->callbacks && *text == '{');
}

void __wrap_websocket_close(struct websocket *socket, uint16_t code)
{
    (void)code;
    if (socket) socket->callbacks = NULL;
}

/* One command with each kind of option. */
static const struct option_spec options[] = {
    {.name = "steps", .about = "a", .kind = OPTION_TEXT, .completes = true},
    {.name = "game", .about = "a", .kind = OPTION_INTEGER, .lead = "#", .least = 1, .most = 9},
    {.name = "rated", .about = "a", .kind = OPTION_FLAG, .lead = "rated"},
    {.name = "opponent", .about = "a", .kind = OPTION_PERSON},
    {0},
};
static const struct option_spec army_options[] = {
    {.name = "text", .about = "a", .kind = OPTION_LONG_TEXT},
    {.name = "file", .about = "a", .kind = OPTION_FILE},
    {0},
};
static const struct command_spec *const commands[] = {
    &(const struct command_spec){"move", "move", "a", options},
    &(const struct command_spec){"army save", "army save", "a", army_options},
    NULL,
};

static void take_line(struct offline *offline, const char *line, size_t length)
{
    struct json_object *value = json_read(line, length, NULL);
    const char *to = json_get_text(value, "to");
    if (to)
        offline_answer(offline, to, (int)(json_get_integer(value, "status", 200) & 1023),
                       json_write(json_member(value, "body")));
    else if (gateway.callbacks && json_member(value, "close"))
        gateway.callbacks->ended(gateway.context, (int)(json_get_integer(value, "close", 0) & 0xFFFF),
                                 "closed");
    else if (gateway.callbacks)
        gateway.callbacks->message(gateway.context, line, length);
    json_object_put(value);
    offline_settle(offline);
}

static void connect_to_gateway(struct offline *offline)
{
    offline_start(offline, &discord_network,
                  "[discord]\ntoken = a\napi = http://127.0.0.1/api/v10\nshards = 1\n", commands);
    offline_answer(offline, "/applications/@me", 200,
                   "{\"id\":\"5\",\"bot\":{\"id\":\"6\"},\"flags\":262144}");
    offline_answer(offline, "/gateway/bot", 200,
                   "{\"url\":\"ws://127.0.0.1\",\"session_start_limit\":{\"remaining\":1000}}");
    REQUIRE(gateway.callbacks);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct offline offline;
    connect_to_gateway(&offline);
    char *text = copy_bytes(data, size);
    for (char *rest = text, *line; (line = strsep(&rest, "\n"));)
        take_line(&offline, line, strlen(line));
    free(text);
    offline_stop(&offline);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    return fuzz_mutate_json(data, size, capacity, seed);
}
