#include "adapters/archive.h"

#include "common/moment.h"

enum { MOST_ATTEMPTS = 8, LARGEST_PAGE = 64 * 1024 * 1024, LONGEST_WAIT = 60 * 1000 };

struct fetch {
    struct http_client *client;
    struct problem *problem;
    struct json_object *body;
    uint64_t retry_after; /* 0 if trying again cannot help */
};

static void on_response(void *context, const struct http_response *response)
{
    struct fetch *fetch = context;
    if (response->status == 200) fetch->body = json_read_lenient(response->body, response->size);
    if (response->status == 429 || response->status >= 500)
        fetch->retry_after = http_header_ms(response, "Retry-After") + (uint64_t)SECOND;

    if (response->failure != HTTP_ANSWERED)
        problem_set(fetch->problem, "%s", response->error);
    else if (response->status == 401)
        problem_set(fetch->problem, "the server refuses the token");
    else if (response->status == 429)
        problem_set(fetch->problem, "the server limits this token; try again later");
    else if (response->status == 403 || response->status == 404)
        problem_set(fetch->problem, "there is no such channel, or the token's owner cannot see it");
    else if (!fetch->body)
        problem_set(fetch->problem, "the server's answer (status %d) is not a list of messages",
                    response->status);
    http_client_close(fetch->client);
}

static struct fetch fetch_once(const struct archive_reader *reader, const struct http_request *request)
{
    uv_loop_t loop;
    uv_loop_init(&loop);
    struct http_settings settings = {.user_agent = reader->source->user_agent};
    struct fetch fetch = {.client = http_client_new(&loop, &settings), .problem = reader->problem};
    http_start(fetch.client, request, on_response, &fetch);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
    return fetch;
}

struct json_object *archive_get(struct archive_reader *reader, const char *path)
{
    const struct http_request request = {
        .url = arena_format(reader->arena, "%s%s", reader->server, path),
        .authorization = arena_format(reader->arena, "%s %s", reader->source->authorization, reader->token),
        .max_bytes = LARGEST_PAGE,
    };
    for (int attempt = 1;; attempt++) {
        struct fetch fetch = fetch_once(reader, &request);
        if (!fetch.retry_after || fetch.retry_after > LONGEST_WAIT || attempt == MOST_ATTEMPTS)
            return fetch.body;
        uv_sleep((unsigned)fetch.retry_after);
    }
}

static const char *with_network(const struct archive_reader *reader, const char *id)
{
    return id ? arena_format(reader->arena, "%s:%s", reader->source->network, id) : NULL;
}

void archive_add(struct archive_reader *reader, struct archived_message message)
{
    if (!message.id || !message.sender) return;
    message.id = with_network(reader, message.id);
    message.sender = with_network(reader, message.sender);
    message.reply_to = with_network(reader, message.reply_to);
    message.text = arena_string(reader->arena, message.text);
    reader->messages = arena_make_room(reader->arena, reader->messages, reader->count, sizeof message);
    reader->messages[reader->count++] = message;
}
