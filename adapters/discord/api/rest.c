#include "adapters/discord/api/rest.h"

#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

#include "adapters/alarm.h"
#include "adapters/http/backoff.h"
#include "adapters/http/health.h"
#include "common/log.h"
#include "common/moment.h"
#include "common/strings.h"
#include "common/table.h"

/* The global limit counts a second. This is a little longer, since requests can bunch up in transit. */
#define GLOBAL_WINDOW (SECOND + 100)
/* A header that asks for a longer wait is tested with a request: routes have shown resets days away that
 * did not bind them. A 429 is always believed. */
#define LONGEST_HOLD_ON_TRUST MINUTE
/* After a 429 that names no wait, which is how a ban of the whole address looks. */
#define BAN_WAIT MINUTE
#define LONGEST_PASSED (30 * SECOND)

struct call {
    TAILQ_ENTRY(call) in_lane;
    TAILQ_ENTRY(call) at_gate;
    struct lane *lane;
    struct arena arena;
    const char *route, *limited_by, *url, *body;
    struct file file;
    const struct file *more_files;
    size_t more_file_count;
    bool is_urgent;
    bool is_optional, by_token, is_probe;
    int64_t give_up_at, at_gate_since;
    struct backoff backoff;
    struct http_call *http;
    rest_callback *done;
    void *context;
};

TAILQ_HEAD(calls, call);

/* The calls under one limit. It exists only while it has a call or a hold. */
struct lane {
    struct rest *rest;
    char *key;
    struct calls calls;
    bool busy; /* its first call waits for the global limit, or is in flight */
    struct alarm *hold;
    int64_t held_until;
};

struct rest {
    uv_loop_t *loop;
    struct http_client *client;
    struct rest_settings settings;
    char *authorization;
    bool is_refused;
    struct health health;
    struct table buckets; /* by route, as Discord last named them */
    struct table lanes;

    /* The global limit. */
    struct calls gate;
    struct alarm *gate_opens;
    int64_t paused_until;
    int64_t *slot_free_at; /* a ring of requests_per_second */
    size_t next_slot;

    struct calls dropped; /* optional calls, whose callers have yet to be told */
    struct alarm *tell_dropped;
};

static void on_response(void *context, const struct http_response *response);

static void transmit(struct rest *rest, struct call *call)
{
    char method[8] = "";
    memcpy(method, call->route, strcspn(call->route, " "));
    struct http_request request = {
        .method = method,
        .url = call->url,
        .authorization = call->by_token ? NULL : rest->authorization,
    };
    size_t size = call->body ? strlen(call->body) : 0;
    struct http_part parts[1 + MOST_FILES] = {{"payload_json", NULL, "application/json", call->body, size}};
    if (call->file.name) {
        for (size_t i = 0; i <= call->more_file_count; i++) {
            const struct file *file = i ? &call->more_files[i - 1] : &call->file;
            parts[1 + i] = (struct http_part){arena_format(&call->arena, "files[%zu]", i), file->name,
                                              file->media_type, file->contents.data, file->contents.length};
        }
        request.parts = parts;
        request.part_count = 2 + call->more_file_count;
    } else if (call->body) {
        request.content_type = "application/json";
        request.body = call->body;
        request.body_size = size;
    }
    call->http = http_start(rest->client, &request, on_response, call);
}

static void open_gate(void *context)
{
    struct rest *rest = context;
    while (!rest->is_refused && !TAILQ_EMPTY(&rest->gate)) {
        int64_t now = steady_time();
        int64_t *slot = &rest->slot_free_at[rest->next_slot];
        int64_t opens_at = *slot > rest->paused_until ? *slot : rest->paused_until;
        if (opens_at > now) {
            alarm_set(rest->gate_opens, opens_at - now);
            return;
        }
        *slot = now + GLOBAL_WINDOW;
        rest->next_slot = (rest->next_slot + 1) % rest->settings.requests_per_second;
        struct call *call = TAILQ_FIRST(&rest->gate);
        TAILQ_REMOVE(&rest->gate, call, at_gate);
        transmit(rest, call);
    }
}

static void free_call(struct call *call)
{
    http_cancel(call->http);
    arena_free(&call->arena);
    free(call);
}

static void free_calls(struct calls *calls)
{
    for (struct call *call = TAILQ_FIRST(calls), *next; call; call = next) {
        next = TAILQ_NEXT(call, in_lane);
        free_call(call);
    }
}

static void free_lane(void *context)
{
    struct lane *lane = context;
    free_calls(&lane->calls);
    alarm_free(lane->hold);
    free(lane->key);
    free(lane);
}

static void tell_dropped(void *context)
{
    struct rest *rest = context;
    for (struct call *call; !rest->is_refused && (call = TAILQ_FIRST(&rest->dropped));) {
        TAILQ_REMOVE(&rest->dropped, call, in_lane);
        if (call->done)
            call->done(call->context,
                       &(struct rest_reply){.status = 429, .error = "rate limited", .retry_after = SECOND});
        free_call(call);
    }
}

static void drop_optional_calls(struct lane *lane)
{
    for (struct call *call = TAILQ_FIRST(&lane->calls), *next; call; call = next) {
        next = TAILQ_NEXT(call, in_lane);
        if (!call->is_optional || call->give_up_at >= lane->held_until) continue;
        TAILQ_REMOVE(&lane->calls, call, in_lane);
        TAILQ_INSERT_TAIL(&lane->rest->dropped, call, in_lane);
        alarm_set(lane->rest->tell_dropped, 0);
    }
}

static void join_gate(struct rest *rest, struct call *call)
{
    struct call *ahead = TAILQ_LAST(&rest->gate, calls);
    /* One that has waited this long is passed no more, so nothing waits for ever. */
    int64_t overdue = steady_time() - LONGEST_PASSED;
    while (call->is_urgent && ahead && !ahead->is_urgent && ahead->at_gate_since > overdue)
        ahead = TAILQ_PREV(ahead, calls, at_gate);
    call->at_gate_since = steady_time();
    if (ahead)
        TAILQ_INSERT_AFTER(&rest->gate, ahead, call, at_gate);
    else
        TAILQ_INSERT_HEAD(&rest->gate, call, at_gate);
}

static void advance(void *context)
{
    struct lane *lane = context;
    struct rest *rest = lane->rest;
    if (lane->busy || rest->is_refused) return;
    if (alarm_is_set(lane->hold)) {
        drop_optional_calls(lane);
        return;
    }
    struct call *call = TAILQ_FIRST(&lane->calls);
    if (!call) {
        free_lane(table_remove(&rest->lanes, lane->key));
        return;
    }
    lane->busy = true;
    if (call->by_token) {
        transmit(rest, call);
    } else {
        join_gate(rest, call);
        open_gate(rest);
    }
}

static struct lane *lane_for(struct rest *rest, struct call *call)
{
    const char *bucket = table_get(&rest->buckets, call->route);
    const char *key = arena_format(&call->arena, "%s %s", bucket ? bucket : call->route, call->limited_by);
    struct lane *lane = table_get(&rest->lanes, key);
    if (lane) return lane;
    lane = allocate(1, sizeof *lane);
    *lane =
        (struct lane){.rest = rest, .key = copy_string(key), .hold = alarm_new(rest->loop, advance, lane)};
    TAILQ_INIT(&lane->calls);
    table_put(&rest->lanes, key, lane);
    return lane;
}

/* Calls that came before the route's bucket was known wait in another lane than later ones will. */
static void hold(struct rest *rest, struct call *call, int64_t wait)
{
    uv_update_time(rest->loop);
    struct lane *later = lane_for(rest, call);
    call->lane->held_until = later->held_until = steady_time() + wait;
    alarm_set(call->lane->hold, wait + 1);
    alarm_set(later->hold, wait + 1);
}

static struct rest_bucket bucket_of(const struct http_response *response)
{
    const char *limit = http_header(response, "X-RateLimit-Limit"),
               *left = http_header(response, "X-RateLimit-Remaining");
    int64_t most, remaining, reset = (int64_t)http_header_ms(response, "X-RateLimit-Reset-After");
    bool is_sound = limit && left && read_integer(limit, 1, INT32_MAX, &most) &&
                    read_integer(left, 0, most, &remaining) && reset <= LONGEST_HOLD_ON_TRUST;
    return is_sound ? (struct rest_bucket){(int)most, (int)remaining, reset} : (struct rest_bucket){0};
}

static void learn_limit(struct rest *rest, struct call *call, const struct http_response *response)
{
    const char *bucket = http_header(response, "X-RateLimit-Bucket");
    char *known = table_get(&rest->buckets, call->route);
    if (bucket && !same_text(bucket, known)) {
        table_put(&rest->buckets, call->route, copy_string(bucket));
        free(known);
    }
    int64_t reset = (int64_t)http_header_ms(response, "X-RateLimit-Reset-After");
    if (same_text(http_header(response, "X-RateLimit-Remaining"), "0") && reset <= LONGEST_HOLD_ON_TRUST)
        hold(rest, call, reset);
}

/* Returns how long Discord wants this call to wait. */
static int64_t obey_429(struct rest *rest, struct call *call, const struct http_response *response,
                        struct json_object *body)
{
    double asked = json_get_number(body, "retry_after", -1) * SECOND;
    bool is_ban = !(asked >= 0);
    int64_t wait = is_ban        ? (int64_t)http_header_ms(response, "Retry-After")
                   : asked < DAY ? (int64_t)asked + 1
                                 : DAY;
    if (is_ban && wait < BAN_WAIT) wait = BAN_WAIT;
    bool is_global = is_ban || json_get_flag(body, "global");
    if (is_global && steady_time() + wait > rest->paused_until) rest->paused_until = steady_time() + wait;
    log_at(is_global ? LEVEL_WARNING : LEVEL_DEBUG, "discord: rate limited for %.1f s on %s",
           (double)wait / SECOND, is_global ? "every route" : call->route);
    return wait;
}

/* The global limit pauses for a second or so, and a ban for much longer. */
static bool is_banned(const struct rest *rest)
{
    return rest->paused_until - steady_time() > SLOWEST_PROBE;
}

bool rest_is_failing(const struct rest *rest)
{
    return is_banned(rest) || health_is_failing(&rest->health, steady_time());
}

static void note_health(struct rest *rest, const struct call *call, const struct http_response *response)
{
    bool is_fault = is_server_fault(response->failure, response->status);
    if (!call->is_probe) health_note(&rest->health, call->limited_by, is_fault, steady_time());
    if (rest->settings.faulted && ((is_fault && !call->is_probe) || is_banned(rest)))
        rest->settings.faulted(rest->settings.context);
}

static const char *describe(struct call *call, const struct http_response *response, struct json_object *body)
{
    if (response->failure == HTTP_UNTRUSTED)
        return arena_format(&call->arena,
                            "%s (for a private authority, name its certificate in discord.ca_file)",
                            response->error);
    if (response->failure != HTTP_ANSWERED) return response->error;
    const char *message = json_get_text(body, "message");
    struct json_object *details = json_get_object(body, "errors");
    if (!message) return arena_format(&call->arena, "HTTP %d", response->status);
    return arena_format(&call->arena, "%.200s (HTTP %d, code %lld)%s%.400s", message, response->status,
                        (long long)json_get_integer(body, "code", 0), details ? " " : "",
                        details ? json_write(details) : "");
}

static void finish(struct call *call, struct rest_reply *reply, const struct http_response *response)
{
    TAILQ_REMOVE(&call->lane->calls, call, in_lane);
    reply->error = reply->ok ? "" : describe(call, response, reply->body);
    if (!reply->ok) log_debug("discord: %s: %s", call->route, reply->error);
    if (call->done) call->done(call->context, reply);
    free_call(call);
}

/* Discord's own refusals are JSON. Cloudflare, which stands before it, sometimes turns a request away for a
 * while. */
static bool is_from_cloudflare(const struct rest_reply *reply)
{
    return reply->status == 403 && (!reply->body || reply->code == CODE_BLOCKED_BY_CLOUDFLARE);
}

static void on_response(void *context, const struct http_response *response)
{
    struct call *call = context;
    struct lane *lane = call->lane;
    struct rest *rest = lane->rest;
    call->http = NULL;
    if (rest->is_refused) return;
    if (response->status == 401 && !call->by_token && rest->settings.refused) {
        rest->is_refused = true;
        rest->settings.refused(rest->settings.context);
        return;
    }
    struct rest_reply reply = {.ok = response->status / 100 == 2, .status = response->status};
    reply.body = response->size ? json_read_lenient(response->body, response->size) : NULL;
    reply.code = reply.ok ? 0 : json_get_integer(reply.body, "code", 0);
    reply.bucket = bucket_of(response);
    learn_limit(rest, call, response);
    if (response->status == 429)
        reply.retry_after = obey_429(rest, call, response, reply.body);
    else if (http_is_transient(response) || is_from_cloudflare(&reply))
        reply.retry_after = backoff_next_ms(&call->backoff);
    note_health(rest, call, response);

    bool retries = reply.retry_after && steady_time() + reply.retry_after < call->give_up_at;
    if (retries || response->status == 429) hold(rest, call, reply.retry_after);
    if (!retries) finish(call, &reply, response);
    json_object_put(reply.body);
    lane->busy = false;
    advance(lane);
}

static const char *write_url(struct arena *arena, const char *api, const struct rest_request *request)
{
    struct buffer url = {.arena = arena};
    buffer_add_text(&url, api);
    if (url.length && url.data[url.length - 1] == '/') buffer_truncate(&url, url.length - 1);
    const char *const *argument = request->arguments;
    const char *at = strchr(request->route, '/');
    for (const char *hole; (hole = strstr(at, "{}")); at = hole + 2)
        buffer_format(&url, "%.*s%s", (int)(hole - at), at, *argument++);
    buffer_add_text(&url, at);
    return buffer_text(&url);
}

void rest_call(struct rest *rest, const struct rest_request *request, rest_callback *done, void *context)
{
    struct call *call = allocate(1, sizeof *call);
    *call = (struct call){
        .route = request->route,
        .file = request->file,
        .more_files = request->more_files,
        .more_file_count = request->more_file_count,
        .is_urgent = request->is_urgent,
        .by_token = request->by_token,
        .is_optional = request->is_optional,
        .is_probe = request->is_probe,
        .give_up_at = steady_time() + request->timeout,
        .backoff = {.first_ms = 250, .longest_ms = 30 * SECOND},
        .done = done,
        .context = context,
    };
    const char *limited_by = request->arguments[request->by_token ? 1 : 0];
    call->limited_by = arena_string(&call->arena, limited_by ? limited_by : "");
    call->url = write_url(&call->arena, rest->settings.api, request);
    if (request->body) call->body = arena_string(&call->arena, json_write(request->body));
    json_object_put(request->body);
    call->lane = lane_for(rest, call);
    TAILQ_INSERT_TAIL(&call->lane->calls, call, in_lane);
    advance(call->lane);
}

struct rest *rest_new(uv_loop_t *loop, struct http_client *client, const struct rest_settings *settings)
{
    struct rest *rest = allocate(1, sizeof *rest);
    *rest = (struct rest){.loop = loop, .client = client, .settings = *settings};
    rest->authorization = format_string("Bot %s", settings->token);
    rest->gate_opens = alarm_new(loop, open_gate, rest);
    rest->slot_free_at = allocate(settings->requests_per_second, sizeof *rest->slot_free_at);
    rest->tell_dropped = alarm_new(loop, tell_dropped, rest);
    TAILQ_INIT(&rest->gate);
    TAILQ_INIT(&rest->dropped);
    return rest;
}

void rest_free(struct rest *rest)
{
    table_free(&rest->lanes, free_lane);
    table_free(&rest->buckets, free);
    free_calls(&rest->dropped);
    alarm_free(rest->tell_dropped);
    alarm_free(rest->gate_opens);
    free(rest->slot_free_at);
    free(rest->authorization);
    free(rest);
}
