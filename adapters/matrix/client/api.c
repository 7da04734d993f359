#include "adapters/matrix/client/api.h"

#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

#include "adapters/alarm.h"
#include "adapters/http/backoff.h"
#include "adapters/matrix/client/ids.h"
#include "common/moment.h"
#include "common/strings.h"

struct api {
    uv_loop_t *loop;
    struct http_client *http;
    char *base, *authorization;
    void (*refused)(void *context);
    void *context;
    LIST_HEAD(, api_call) calls;
};

struct api_call {
    LIST_ENTRY(api_call) link;
    struct api *api;
    struct arena arena;
    struct http_request request;
    bool is_download;
    int retries;
    int64_t retries_refusals_until;
    struct backoff backoff;
    struct http_call *http;
    struct alarm *retry;
    api_callback *done;
    void *context;
};

struct api *api_new(uv_loop_t *loop, const struct http_settings *settings)
{
    struct api *api = allocate(1, sizeof *api);
    api->loop = loop;
    api->http = http_client_new(loop, settings);
    return api;
}

void api_free(struct api *api)
{
    for (struct api_call *call = LIST_FIRST(&api->calls), *next; call; call = next) {
        next = LIST_NEXT(call, link);
        api_cancel(call);
    }
    http_client_close(api->http);
    free(api->base);
    free(api->authorization);
    free(api);
}

void api_set_base(struct api *api, const char *url)
{
    size_t length = strlen(url);
    while (length && url[length - 1] == '/')
        length--;
    free(api->base);
    api->base = copy_bytes(url, length);
}

const char *api_base(const struct api *api)
{
    return api->base;
}

void api_set_token(struct api *api, const char *token)
{
    free(api->authorization);
    api->authorization = format_string("Bearer %s", token);
}

void api_watch_token(struct api *api, void (*refused)(void *context), void *context)
{
    api->refused = refused;
    api->context = context;
}

void api_cancel(struct api_call *call)
{
    if (!call) return;
    LIST_REMOVE(call, link);
    http_cancel(call->http);
    alarm_free(call->retry);
    arena_free(&call->arena);
    free(call);
}

struct json_object *api_parse(struct bytes text)
{
    struct json_object *value = json_read_lenient((const char *)text.data, text.length);
    if (json_object_is_type(value, json_type_object)) return value;
    json_object_put(value);
    return NULL;
}

static const char *describe(struct arena *arena, const struct api_reply *reply)
{
    if (reply->is_garbled) return "the answer is not a homeserver's JSON";
    if (!reply->code) return arena_format(arena, "HTTP status %d", reply->status);
    const char *words = json_get_text(reply->body, "error");
    return arena_format(arena, "%.200s (%d %.60s)", words ? words : "refused", reply->status, reply->code);
}

static int64_t asked_wait(const struct http_response *response, const struct api_reply *reply)
{
    /* The header is rounded up to whole seconds, so the older field is the better where both are given. */
    int64_t wait = json_get_integer(reply->body, "retry_after_ms", 0);
    if (wait <= 0) wait = (int64_t)http_header_ms(response, "Retry-After");
    if (same_text(reply->code, "M_USER_LOCKED")) wait = MINUTE;
    return wait < HOUR ? wait : HOUR;
}

static struct api_reply read_reply(struct api_call *call, const struct http_response *response)
{
    struct api_reply reply = {
        .failure = response->failure,
        .status = response->status,
        .error = response->error,
        .is_transient = http_is_transient(response),
        .bytes = {(const uint8_t *)response->body, response->size},
    };
    if (response->failure != HTTP_ANSWERED) return reply;
    bool is_success = response->status / 100 == 2;
    if (!is_success || !call->is_download) reply.body = api_parse(reply.bytes);
    reply.is_garbled = is_success && !call->is_download && !reply.body;
    reply.ok = is_success && !reply.is_garbled;
    if (reply.ok) return reply;
    reply.code = json_get_text(reply.body, "errcode");
    reply.error = describe(&call->arena, &reply);
    reply.retry_after = asked_wait(response, &reply);
    reply.is_transient |= reply.is_garbled || same_text(reply.code, "M_USER_LOCKED") ||
                          same_text(reply.code, "M_USER_SUSPENDED");
    reply.is_transient |=
        (reply.status == 403 || reply.status == 404) && wall_time() < call->retries_refusals_until;
    return reply;
}

static void on_response(void *context, const struct http_response *response);

static void attempt(void *context)
{
    struct api_call *call = context;
    call->http = http_start(call->api->http, &call->request, on_response, call);
}

static void retry_later(struct api_call *call, int64_t asked)
{
    if (!call->retry) call->retry = alarm_new(call->api->loop, attempt, call);
    call->retries--;
    alarm_set(call->retry, asked + backoff_next_ms(&call->backoff));
}

static void on_response(void *context, const struct http_response *response)
{
    struct api_call *call = context;
    struct api *api = call->api;
    struct api_reply reply = read_reply(call, response);
    call->http = NULL;
    reply.is_unauthorised = reply.status == 401 && same_text(reply.code, "M_UNKNOWN_TOKEN");
    reply.is_transient |= reply.is_unauthorised && api->refused;
    if (reply.is_transient && call->retries > 0) {
        retry_later(call, reply.retry_after);
    } else {
        call->done(call->context, &reply);
        api_cancel(call);
    }
    json_object_put(reply.body);
    if (reply.is_unauthorised && api->refused) api->refused(api->context);
}

static const char *url_of(struct api_call *call, const char *path, const char *const *arguments)
{
    struct buffer url = {.arena = &call->arena};
    buffer_add_text(&url, call->api->base);
    if (path[1] != '_' && path[1] != '.') buffer_add_text(&url, "/_matrix/client/v3");
    for (const char *gap; (gap = strstr(path, "{}")); path = gap + 2) {
        buffer_add(&url, path, (size_t)(gap - path));
        add_percent_encoded(&url, *arguments++);
    }
    buffer_add_text(&url, path);
    return buffer_text(&url);
}

static struct http_request to_http(struct api_call *call, const struct api_request *request)
{
    struct arena *arena = &call->arena;
    const char *path = strchr(request->route, '/');
    struct bytes body = request->body ? bytes_of_text(json_write(request->body)) : request->upload;
    const char *authorization = request->token ? arena_format(arena, "Bearer %s", request->token)
                                               : arena_string(arena, call->api->authorization);
    return (struct http_request){
        .method = arena_bytes(arena, request->route, (size_t)(path - request->route - 1)),
        .url = url_of(call, path, request->arguments),
        .authorization = request->is_anonymous ? NULL : authorization,
        .content_type = request->body ? "application/json" : arena_string(arena, request->media_type),
        .body = body.data ? arena_bytes(arena, body.data, body.length) : NULL,
        .body_size = body.length,
        .timeout_ms = (uint64_t)request->timeout,
        .max_bytes = request->max_bytes,
        .follow_redirects = !body.data,
    };
}

struct api_call *api_call(struct api *api, const struct api_request *request, api_callback *done,
                          void *context)
{
    struct api_call *call = allocate(1, sizeof *call);
    *call = (struct api_call){
        .api = api,
        .is_download = request->is_download,
        .retries = request->retries,
        .retries_refusals_until = request->retries_refusals_until,
        .backoff = {.first_ms = 250, .longest_ms = 10 * MINUTE},
        .done = done,
        .context = context,
    };
    call->request = to_http(call, request);
    json_object_put(request->body);
    LIST_INSERT_HEAD(&api->calls, call, link);
    attempt(call);
    return call;
}
