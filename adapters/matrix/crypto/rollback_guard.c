#include "adapters/matrix/crypto/rollback_guard.h"

#include <stdlib.h>

#include "adapters/alarm.h"
#include "common/log.h"
#include "common/moment.h"

#define COUNT "witnessed"
#define ROUTE "/user/{}/account_data/chancellor.store.{}"
#define LEAST_GAP (10 * SECOND)

struct waiter {
    struct task task;
    STAILQ_ENTRY(waiter) link;
    int64_t count; /* it waits for this one to be uploaded */
    result_callback *done;
    void *context;
};

struct rollback_guard {
    struct bot *bot;
    int64_t count;
    bool is_busy; /* one upload at a time, so that the server's count never falls */
    bool has_complained;
    STAILQ_HEAD(, waiter) waiters;
    struct alarm *soon;
    int64_t noticed_at;
};

static void begin_round(struct rollback_guard *guard);

static void on_count_uploaded(void *context, const struct api_reply *reply)
{
    struct rollback_guard *guard = context;
    enum result result = result_of(reply);
    if (result == RESULT_REFUSED && !guard->has_complained) {
        log_warning("matrix: a store that is restored by hand cannot be noticed, since the server keeps no "
                    "account data: %s",
                    reply->error);
        guard->has_complained = true;
    }
    for (struct waiter *waiter; (waiter = STAILQ_FIRST(&guard->waiters)) && waiter->count <= guard->count;) {
        STAILQ_REMOVE_HEAD(&guard->waiters, link);
        if (waiter->done && result == RESULT_TRY_LATER)
            waiter->done(waiter->context, result, reply->error);
        else if (waiter->done)
            waiter->done(waiter->context, RESULT_DONE, NULL);
        task_end(&waiter->task);
    }
    guard->is_busy = false;
    if (!STAILQ_EMPTY(&guard->waiters)) begin_round(guard);
}

static void on_stored(void *context)
{
    struct rollback_guard *guard = context;
    struct api_request request = rollback_guard_request(guard);
    request.route = "PUT " ROUTE;
    request.body = json_object_new_object();
    json_set_integer(request.body, "count", guard->count);
    api_call(guard->bot->api, &request, on_count_uploaded, guard);
}

static void begin_round(struct rollback_guard *guard)
{
    struct json_object *count = json_object_new_int64(++guard->count);
    guard->is_busy = true;
    alarm_clear(guard->soon);
    store_put(guard->bot->store, COUNT, count);
    store_commit(guard->bot->store, on_stored, guard);
    json_object_put(count);
}

void rollback_guard_commit(struct rollback_guard *guard, result_callback *done, void *context)
{
    struct waiter *waiter = task_begin(guard->bot, sizeof *waiter);
    waiter->count = guard->count + 1;
    waiter->done = done;
    waiter->context = context;
    STAILQ_INSERT_TAIL(&guard->waiters, waiter, link);
    if (!guard->is_busy) begin_round(guard);
}

static void on_soon(void *context)
{
    struct rollback_guard *guard = context;
    guard->noticed_at = steady_time();
    rollback_guard_commit(guard, NULL, NULL);
}

void rollback_guard_commit_soon(struct rollback_guard *guard)
{
    if (!alarm_is_set(guard->soon)) alarm_set(guard->soon, guard->noticed_at + LEAST_GAP - steady_time());
}

struct api_request rollback_guard_request(const struct rollback_guard *guard)
{
    return (struct api_request){.route = "GET " ROUTE, .arguments = {guard->bot->user, guard->bot->device}};
}

bool rollback_guard_detects(const struct rollback_guard *guard, struct json_object *response)
{
    return json_get_integer(response, "count", 0) > guard->count;
}

struct rollback_guard *rollback_guard_new(struct bot *bot)
{
    struct rollback_guard *guard = allocate(1, sizeof *guard);
    struct json_object *count = store_get(bot->store, COUNT);
    guard->bot = bot;
    guard->count = json_object_get_int64(count);
    guard->soon = alarm_new(bot->loop, on_soon, guard);
    guard->noticed_at = -LEAST_GAP;
    STAILQ_INIT(&guard->waiters);
    json_object_put(count);
    return guard;
}

void rollback_guard_free(struct rollback_guard *guard)
{
    alarm_free(guard->soon);
    free(guard);
}
