#include "daemon/engine/outbox/outbox_lanes.h"

#include <stdlib.h>
#include <string.h>

/* Only MOST_RECENT batches may go out in one period and stay unanswered, which keeps the adapter's queues
 * short. Those from earlier periods do not count, so slow channels hold up no others. MOST_WEIGHT bounds the
 * memory. */
enum { MOST_RECENT = 24, PERIOD = 100, MOST_WEIGHT = 32 * 1024 * 1024 };
enum { SHORTEST_WAIT = 50 };

struct lane {
    struct lane *next; /* among the ready, or the waiting */
    struct send_batch *batch;
    size_t unanswered;
    int64_t period;   /* the end of the one in which its batch went out */
    int64_t retry_at; /* or 0 */
    int64_t offered;  /* the last reply that came back with DELIVERY_LATER */
    char name[];
};

static void make_ready(struct outbox_lanes *lanes, struct lane *lane, bool is_urgent)
{
    lane->next = NULL;
    if (!lanes->first_ready) {
        lanes->first_ready = lanes->last_ready = lane;
    } else if (is_urgent) {
        lane->next = lanes->first_ready;
        lanes->first_ready = lane;
    } else {
        lanes->last_ready->next = lane;
        lanes->last_ready = lane;
    }
}

static void wait_to_retry(struct outbox_lanes *lanes, struct lane *lane)
{
    if (!lanes->waiting || lane->retry_at < lanes->retry_at) lanes->retry_at = lane->retry_at;
    lane->next = lanes->waiting;
    lanes->waiting = lane;
}

void lanes_wake(struct outbox_lanes *lanes, const char *name, bool is_urgent)
{
    if (table_get(&lanes->by_name, name)) return;
    size_t size = strlen(name) + 1;
    struct lane *lane = allocate(1, sizeof *lane + size);
    memcpy(lane->name, name, size);
    table_put(&lanes->by_name, name, lane);
    make_ready(lanes, lane, is_urgent);
}

bool lanes_carry(const struct outbox_lanes *lanes, const struct reply *reply)
{
    const struct share *share = lanes->share;
    if (share_is_whole(share)) return true;
    return share_has(share,
                     reply->direct_to ? 0 : share->shard_of(reply->community, reply->channel, share->count));
}

void lanes_load(struct outbox_lanes *lanes, struct db *db)
{
    struct waiting_lanes stored = outbox_lanes(db, lanes->network);
    for (size_t i = 0; i < stored.count; i++)
        lanes_wake(lanes, stored.names[i], false);
    lanes->inherited = stored.last_number;
}

static void end_waits(struct outbox_lanes *lanes, int64_t steady)
{
    if (!lanes->waiting || steady < lanes->retry_at) return;
    struct lane *lane = lanes->waiting;
    lanes->waiting = NULL;
    for (struct lane *next; lane; lane = next) {
        next = lane->next;
        if (lane->retry_at > steady) {
            wait_to_retry(lanes, lane);
        } else {
            lane->retry_at = 0;
            make_ready(lanes, lane, false);
        }
    }
}

int64_t lanes_tick(struct outbox_lanes *lanes, int64_t steady)
{
    end_waits(lanes, steady);
    if (steady >= lanes->period_ends) {
        lanes->period_ends = steady + PERIOD;
        lanes->recent = 0;
    }
    int64_t again = lanes->waiting ? lanes->retry_at : INT64_MAX;
    return lanes->recent >= MOST_RECENT && lanes->period_ends < again ? lanes->period_ends : again;
}

bool lanes_can_send(const struct outbox_lanes *lanes)
{
    return lanes->first_ready && lanes->recent < MOST_RECENT && lanes->weight < MOST_WEIGHT;
}

struct send_batch *lanes_send(struct outbox_lanes *lanes, struct db *db)
{
    struct lane *lane = lanes->first_ready;
    struct send_batch *batch = send_batch_load(db, lanes->network, lane->name, lanes->most_at_once);
    if (db_trouble(db) != DB_FINE) return NULL;
    lanes->first_ready = lane->next;
    if (!batch || !lanes_carry(lanes, &batch->pending[0].reply)) {
        if (batch) send_batch_release(batch);
        free(table_remove(&lanes->by_name, lane->name));
        return NULL;
    }
    for (size_t i = 0; i < batch->count; i++) {
        struct outgoing *outgoing = &batch->pending[i].outgoing;
        outgoing->is_retry = outgoing->number <= lanes->inherited || outgoing->number == lane->offered;
    }
    batch->lane = lane;
    lane->batch = batch;
    lane->unanswered = batch->count;
    lanes->weight += batch->weight;
    lanes->in_flight++;
    lanes->recent++;
    lane->period = lanes->period_ends;
    return send_batch_retain(batch);
}

void lanes_answer(struct outbox_lanes *lanes, const struct pending_reply *pending,
                  const struct receipt *receipt, int64_t steady)
{
    struct lane *lane = pending->batch->lane;
    if (receipt->delivery == DELIVERY_LATER) {
        lane->offered = receipt->number;
        lane->retry_at =
            steady + (receipt->retry_after > SHORTEST_WAIT ? receipt->retry_after : SHORTEST_WAIT);
    }
    if (--lane->unanswered > 0) return;
    lanes->weight -= lane->batch->weight;
    lanes->in_flight--;
    lanes->recent -= lane->period == lanes->period_ends;
    send_batch_release(lane->batch);
    lane->batch = NULL;
    if (lane->retry_at)
        wait_to_retry(lanes, lane);
    else
        make_ready(lanes, lane, false);
}

static void free_lane(void *value)
{
    struct lane *lane = value;
    if (lane->batch) send_batch_release(lane->batch);
    free(lane);
}

void lanes_clear(struct outbox_lanes *lanes)
{
    table_free(&lanes->by_name, free_lane);
    *lanes = (struct outbox_lanes){
        .network = lanes->network, .share = lanes->share, .most_at_once = lanes->most_at_once};
}
