#include "adapters/matrix/sync/sync.h"

#include <stdlib.h>
#include <string.h>

#include "adapters/alarm.h"
#include "adapters/http/backoff.h"
#include "adapters/matrix/client/ids.h"
#include "adapters/matrix/crypto/crypto.h"
#include "adapters/matrix/incoming/incoming_queue.h"
#include "adapters/matrix/incoming/reread.h"
#include "adapters/matrix/outgoing/send_queue.h"
#include "adapters/matrix/sync/pruning.h"
#include "adapters/matrix/sync/sync_prefetch.h"
#include "adapters/matrix/sync/timeline.h"
#include "common/log.h"
#include "common/moment.h"
#include "common/strings.h"

#define SINCE "since"
#define ROUTE                                                                                                \
    "GET "                                                                                                   \
    "/sync?set_presence=offline&use_state_after=true&org.matrix.msc4222.use_state_after=true&timeout={}&"    \
    "filter={}"
#define PRUNED_EVERY (6 * HOUR)
#define WAKE_AFTER (SECOND / 2)
#define LEAST_EMPTY_POLL (SECOND / 4)
#define FILTER(limit)                                                                                        \
    "{\"presence\":{\"not_types\":[\"*\"]},\"account_data\":{\"not_types\":[\"*\"]},\"room\":{"              \
    "\"timeline\":{\"limit\":" limit "},\"state\":{\"lazy_load_members\":true},"                             \
    "\"ephemeral\":{\"not_types\":[\"*\"]},\"account_data\":{\"not_types\":[\"*\"]}}}"

enum {
    LARGEST_ANSWER = 128 << 20,
    TO_DEVICE_LIMIT = 100,    /* a server sends at most this many to-device events at once */
    MOST_REPEATED_FAULTS = 4, /* of one kind in a row, after which whatever causes them is skipped */
};

struct sync {
    struct bot *bot;
    struct api_call *poll; /* while a long poll may be cut short */
    struct alarm *retry, *wake;
    struct backoff backoff;
    struct json_object *response; /* the one being worked on */
    int64_t asked_at, answered_at, prune_at;
    bool is_spinning; /* the server answers a long poll at once, with nothing */

    int unreadable, rejected, incomplete; /* faults since the last success */
    /* The first response after a break may come from the server's cache, so it proves nothing about now. */
    bool had_answer;
    bool is_hurried, is_halted, has_logged_failure, has_caught_up;
};

static void request_sync(void *context);

static void retry_later(struct sync *sync, const char *why, int64_t asked_wait)
{
    struct bot *bot = sync->bot;
    if (!sync->has_logged_failure) log_warning("matrix: cannot sync: %s; trying again until it works", why);
    if (bot->is_current) bot->port->cut_off(bot->port);
    sync->has_logged_failure = true;
    sync->had_answer = bot->is_current = false;
    alarm_set(sync->retry, asked_wait + backoff_next_ms(&sync->backoff));
}

static void sync_again(void *context)
{
    struct sync *sync = context;
    if (sync->is_spinning && !sync->is_hurried)
        alarm_set(sync->retry, LEAST_EMPTY_POLL);
    else
        request_sync(sync);
}

static void on_stored(void *context)
{
    struct sync *sync = context;
    struct bot *bot = sync->bot;
    struct json_object *response = sync->response;
    sync->response = NULL;
    send_queue_wake(bot->send_queue);
    /* Keys are topped up between syncs, so that the server's count of them is never stale. */
    if (!bot->crypto || sync->is_halted || !one_time_keys_top_up(bot->crypto, response, sync_again, sync))
        sync_again(sync);
    json_object_put(response);
}

static bool is_up_to_date(const struct sync *sync)
{
    size_t to_device = json_count(json_get_array(json_get_object(sync->response, "to_device"), "events"));
    return sync->had_answer && to_device < TO_DEVICE_LIMIT;
}

static void apply(struct sync *sync)
{
    struct bot *bot = sync->bot;
    bool is_caught_up = is_up_to_date(sync);
    /* What came in while the response was being completed is still unread. */
    bool is_fresh = steady_time() - sync->answered_at < SECOND;
    if (is_caught_up && !sync->has_caught_up) log_info("matrix: listening");
    sync->has_caught_up |= is_caught_up;
    bot->is_current |= is_caught_up;
    timeline_apply(bot, sync->response, !store_has(bot->store, SINCE));
    if (is_caught_up && steady_time() >= sync->prune_at) {
        prune_store(bot);
        sync->prune_at = steady_time() + PRUNED_EVERY;
    }
    store_put_text(bot->store, SINCE, json_get_text(sync->response, "next_batch"));
    store_batch(bot->store)->caught_up =
        is_caught_up && is_fresh && !health_is_failing(&bot->posting, steady_time());
    if (is_caught_up && is_fresh) reread_end(bot->store);
    sync->is_hurried = !is_caught_up || !is_fresh;
    sync->had_answer = true;
    store_commit(bot->store, on_stored, sync);
}

static void note_success(struct sync *sync)
{
    if (sync->has_logged_failure) log_info("matrix: syncing again");
    sync->has_logged_failure = false;
    sync->unreadable = sync->rejected = sync->incomplete = 0;
    backoff_reset(&sync->backoff);
}

static void on_prefetched(void *context, enum result result, const char *why)
{
    struct sync *sync = context;
    if (sync->is_halted) return;
    if (result != RESULT_DONE && ++sync->incomplete <= MOST_REPEATED_FAULTS) {
        retry_later(sync, why, 0);
        return;
    }
    if (result != RESULT_DONE) log_error("matrix: going on, though messages may be missed: %s", why);
    note_success(sync);
    apply(sync);
}

/* The position can often be read from a response when nothing else can. */
static void skip_answer(struct sync *sync, struct bytes text)
{
    const char *key = text.length ? strstr((const char *)text.data, "\"next_batch\"") : NULL;
    const char *start = key ? strchr(key + strlen("\"next_batch\""), '"') : NULL;
    const char *end = start ? strchr(++start, '"') : NULL;
    if (!end || !store_has(sync->bot->store, SINCE)) return;
    char *position = copy_bytes(start, (size_t)(end - start));
    log_error("matrix: skipping a batch of events that cannot be read; messages in it are missed");
    store_put_text(sync->bot->store, SINCE, position);
    sync->unreadable = 0;
    free(position);
}

static void on_fault(struct sync *sync, const struct api_reply *reply)
{
    bool is_unreadable = reply->is_garbled || reply->failure == HTTP_TOO_LARGE;
    if (is_unreadable && ++sync->unreadable >= MOST_REPEATED_FAULTS) skip_answer(sync, reply->bytes);
    if (reply->status == 400 && reply->code && ++sync->rejected == MOST_REPEATED_FAULTS) {
        log_error("matrix: the server no longer knows our place in its stream; going on from the present");
        store_remove(sync->bot->store, SINCE);
    }
    retry_later(sync, reply->ok ? "the answer has no next_batch" : reply->error, reply->retry_after);
}

static void on_answer(void *context, const struct api_reply *reply)
{
    struct sync *sync = context;
    struct arena arena = {0};
    bool was_brief = sync->poll && steady_time() - sync->asked_at < LEAST_EMPTY_POLL;
    bool was_slow = !sync->poll && steady_time() - sync->asked_at > SLOWEST_PROBE;
    sync->poll = NULL;
    alarm_clear(sync->wake);
    if (sync->is_halted || reply->is_unauthorised) return;
    if (was_slow) sync->bot->port->cut_off(sync->bot->port);
    if (!reply->ok || !json_get_text(reply->body, "next_batch")) {
        on_fault(sync, reply);
        return;
    }
    json_object_put(sync->response);
    sync->response = json_object_get(reply->body);
    sync->answered_at = steady_time();
    const char *since = store_get_text(sync->bot->store, &arena, SINCE);
    sync->is_spinning = was_brief && same_text(since, json_get_text(reply->body, "next_batch"));
    sync_prefetch(sync->bot, sync->response, since, on_prefetched, sync);
    arena_free(&arena);
}

static void request_sync(void *context)
{
    struct sync *sync = context;
    struct arena arena = {0};
    if (sync->is_halted) return;
    const char *since = store_get_text(sync->bot->store, &arena, SINCE);
    bool waits = sync->had_answer && !sync->is_hurried;
    /* A short timeline leaves the rest to be fetched as gaps, room by room. */
    const char *filter = since && !sync->unreadable ? FILTER("50") : FILTER("1");
    struct api_request request = {
        .route = since ? ROUTE "&since={}" : ROUTE,
        .arguments = {waits ? "30000" : "0", filter, since},
        .timeout = since ? MINUTE : 10 * MINUTE,
        .max_bytes = LARGEST_ANSWER,
    };
    struct api_call *call = api_call(sync->bot->api, &request, on_answer, sync);
    sync->poll = waits ? call : NULL;
    if (since && !waits && sync->bot->device) alarm_set(sync->wake, WAKE_AFTER);
    sync->asked_at = steady_time();
    arena_free(&arena);
}

static void on_wake_sent(void *context, const struct api_reply *reply)
{
    (void)context, (void)reply;
}

/* Tuwunel holds an empty sync for seconds, whatever timeout is asked. An event to our own device ends that.
 */
static void wake_server(void *context)
{
    struct bot *bot = context;
    struct transaction_id id = transaction_random();
    struct api_request request = {.route = "PUT /sendToDevice/org.chancellor.wake/{}",
                                  .arguments = {id.text},
                                  .body = json_object_new_object()};
    json_child(json_child(json_child(request.body, "messages"), bot->user), bot->device);
    api_call(bot->api, &request, on_wake_sent, NULL);
}

struct sync *sync_start(struct bot *bot)
{
    struct sync *sync = allocate(1, sizeof *sync);
    sync->bot = bot;
    sync->retry = alarm_new(bot->loop, request_sync, sync);
    sync->wake = alarm_new(bot->loop, wake_server, bot);
    sync->backoff = (struct backoff){.first_ms = 250, .longest_ms = 30 * SECOND};
    request_sync(sync);
    return sync;
}

void sync_hurry(struct sync *sync)
{
    sync->is_hurried = true;
    if (!sync->poll) return;
    api_cancel(sync->poll);
    sync->poll = NULL;
    request_sync(sync);
}

void sync_halt(struct sync *sync)
{
    api_cancel(sync->poll);
    sync->poll = NULL;
    alarm_clear(sync->wake);
    sync->is_halted = true;
}

void sync_free(struct sync *sync)
{
    if (!sync) return;
    alarm_free(sync->retry);
    alarm_free(sync->wake);
    json_object_put(sync->response);
    free(sync);
}
