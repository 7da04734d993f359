#include "adapters/matrix/crypto/witness.h"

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
    int64_t count; /* that covers its changes */
    result_callback *done;
    void *context;
};

struct witness {
    struct bot *bot;
    int64_t count;
    bool is_busy; /* one round at a time, so that the server's count never falls */
    bool has_complained;
    STAILQ_HEAD(, waiter) waiters;
    struct alarm *soon;
    int64_t noticed_at;
};

static void begin_round(struct witness *witness);

static void on_witnessed(void *context, const struct api_reply *reply)
{
    struct witness *witness = context;
    enum result result = result_of(reply);
    if (result == RESULT_REFUSED && !witness->has_complained) {
        log_warning("matrix: a store that is restored by hand cannot be noticed, since the server keeps no "
                    "account data: %s",
                    reply->error);
        witness->has_complained = true;
    }
    for (struct waiter *waiter;
         (waiter = STAILQ_FIRST(&witness->waiters)) && waiter->count <= witness->count;) {
        STAILQ_REMOVE_HEAD(&witness->waiters, link);
        if (waiter->done && result == RESULT_TRY_LATER)
            waiter->done(waiter->context, result, reply->error);
        else if (waiter->done)
            waiter->done(waiter->context, RESULT_DONE, NULL);
        task_end(&waiter->task);
    }
    witness->is_busy = false;
    if (!STAILQ_EMPTY(&witness->waiters)) begin_round(witness);
}

static void on_stored(void *context)
{
    struct witness *witness = context;
    struct api_request request = witness_question(witness);
    request.route = "PUT " ROUTE;
    request.body = json_object_new_object();
    json_set_integer(request.body, "count", witness->count);
    api_call(witness->bot->api, &request, on_witnessed, witness);
}

static void begin_round(struct witness *witness)
{
    struct json_object *count = json_object_new_int64(++witness->count);
    witness->is_busy = true;
    alarm_clear(witness->soon);
    store_put(witness->bot->store, COUNT, count);
    store_commit(witness->bot->store, on_stored, witness);
    json_object_put(count);
}

void witness_commit(struct witness *witness, result_callback *done, void *context)
{
    struct waiter *waiter = task_begin(witness->bot, sizeof *waiter);
    waiter->count = witness->count + 1;
    waiter->done = done;
    waiter->context = context;
    STAILQ_INSERT_TAIL(&witness->waiters, waiter, link);
    if (!witness->is_busy) begin_round(witness);
}

static void on_soon(void *context)
{
    struct witness *witness = context;
    witness->noticed_at = steady_time();
    witness_commit(witness, NULL, NULL);
}

void witness_notice_change(struct witness *witness)
{
    if (!alarm_is_set(witness->soon))
        alarm_set(witness->soon, witness->noticed_at + LEAST_GAP - steady_time());
}

struct api_request witness_question(const struct witness *witness)
{
    return (struct api_request){.route = "GET " ROUTE,
                                .arguments = {witness->bot->user, witness->bot->device}};
}

bool witness_accuses(const struct witness *witness, struct json_object *answer)
{
    return json_get_integer(answer, "count", 0) > witness->count;
}

struct witness *witness_new(struct bot *bot)
{
    struct witness *witness = allocate(1, sizeof *witness);
    struct json_object *count = store_get(bot->store, COUNT);
    witness->bot = bot;
    witness->count = json_object_get_int64(count);
    witness->soon = alarm_new(bot->loop, on_soon, witness);
    witness->noticed_at = -LEAST_GAP;
    STAILQ_INIT(&witness->waiters);
    json_object_put(count);
    return witness;
}

void witness_free(struct witness *witness)
{
    alarm_free(witness->soon);
    free(witness);
}
