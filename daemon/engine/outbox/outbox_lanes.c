#include "daemon/engine/outbox/outbox_lanes.h"

#include <stdlib.h>
#include <string.h>

#include "common/moment.h"
#include "daemon/engine/outbox/next_message.h"
#include "storage/tables/network_rates.h"

/* Only MOST_RECENT batches may go out in one period and stay unanswered, which keeps the adapter's queues
 * short. Those from earlier periods do not count, so slow channels hold up no others. MOST_WEIGHT bounds the
 * memory. */
enum { MOST_RECENT = 24, PERIOD = 100, MOST_WEIGHT = 32 * 1024 * 1024 };
/* In milliseconds. A short budget that all lanes share waits RECEIPT_WAIT for word of what is left of it. */
enum { SHORTEST_WAIT = 50, RECEIPT_WAIT = 6000 };

struct lane {
    TAILQ_ENTRY(lane) in_queue;
    struct lane *next_waiting;
    bool is_ready;
    enum urgency urgency; /* nothing in it is more urgent */
    int64_t ready_since;

    struct send_batch *batch;
    size_t unanswered;
    int64_t period;   /* the end of the one in which its batch went out */
    int64_t retry_at; /* after a DELIVERY_LATER */
    int64_t offered;  /* the last reply that came back with DELIVERY_LATER */
    /* Its next message is settled, since it has been chosen or may have been sent already. That is the merged
     * one if there is one, and else the oldest reply: no other is ever sent without being merged first. */
    bool is_settled;
    bool is_drained; /* its batch is all that it holds, so it need not be read again to be found empty */

    struct budget budget;
    struct service_order order;
    char name[];
};

static int64_t later_of(int64_t one, int64_t other)
{
    return one > other ? one : other;
}

static int64_t opens_at(const struct budget *budget, enum urgency urgency)
{
    return urgency <= URGENCY_NEWS ? budget->turns_at : budget->answers_at;
}

static struct budget *budget_of(struct outbox_lanes *lanes, struct lane *lane)
{
    return lanes->has_one_budget ? &lanes->budget : &lane->budget;
}

static int64_t wait_ends(const struct lane *lane)
{
    return later_of(lane->retry_at, opens_at(&lane->budget, lane->urgency));
}

static void note_wait(struct outbox_lanes *lanes, const struct lane *lane)
{
    if (wait_ends(lane) < lanes->retry_at) lanes->retry_at = wait_ends(lane);
}

static void enqueue(struct outbox_lanes *lanes, struct lane *lane)
{
    lane->is_ready = wait_ends(lane) <= lanes->now;
    if (lane->is_ready) {
        lane->ready_since = lanes->now;
        TAILQ_INSERT_TAIL(&lanes->ready[lane->urgency], lane, in_queue);
    } else {
        note_wait(lanes, lane);
        lane->next_waiting = lanes->waiting;
        lanes->waiting = lane;
    }
}

static void dequeue(struct outbox_lanes *lanes, struct lane *lane)
{
    TAILQ_REMOVE(&lanes->ready[lane->urgency], lane, in_queue);
    lane->is_ready = false;
}

static void requeue_as(struct outbox_lanes *lanes, struct lane *lane, enum urgency urgency)
{
    dequeue(lanes, lane);
    lane->urgency = urgency;
    enqueue(lanes, lane);
}

static struct lane *add_lane(struct outbox_lanes *lanes, const char *name, enum urgency urgency,
                             bool goes_first)
{
    size_t size = strlen(name) + 1;
    struct lane *lane = allocate(1, sizeof *lane + size);
    memcpy(lane->name, name, size);
    table_put(&lanes->by_name, name, lane);
    lane->urgency = goes_first ? URGENCY_LIVE : urgency;
    lane->is_ready = goes_first;
    if (goes_first)
        TAILQ_INSERT_HEAD(&lanes->ready[URGENCY_LIVE], lane, in_queue);
    else
        enqueue(lanes, lane);
    return lane;
}

static void free_lane(void *value)
{
    struct lane *lane = value;
    if (lane->batch) send_batch_release(lane->batch);
    service_order_free(&lane->order);
    free(lane);
}

void lanes_wake(struct outbox_lanes *lanes, const char *name, enum urgency urgency, bool answers_interaction)
{
    struct lane *lane = table_get(&lanes->by_name, name);
    if (lane) lane->is_drained = false;
    if (!lane) {
        add_lane(lanes, name, urgency, answers_interaction);
    } else if (urgency < lane->urgency && lane->is_ready) {
        requeue_as(lanes, lane, urgency);
    } else if (urgency < lane->urgency) {
        lane->urgency = urgency;
        note_wait(lanes, lane);
    }
}

void lanes_hurry(struct outbox_lanes *lanes, const char *name)
{
    lanes_wake(lanes, name, URGENCY_LIVE, false);
    struct lane *lane = table_get(&lanes->by_name, name);
    lane->retry_at = 0;
    lane->budget.turns_at = lane->budget.answers_at = 0;
    note_wait(lanes, lane);
}

struct lane_status lanes_status(const struct outbox_lanes *lanes, const struct reply *reply)
{
    const struct lane *lane = table_get(&lanes->by_name, reply->lane);
    if (!lane) return (struct lane_status){HOLD_NONE, 0};
    if (lane->batch) {
        const struct pending_reply *part = lane->batch->pending;
        while (part && part->reply.number != reply->number)
            part = part->next_part;
        return (struct lane_status){part ? HOLD_SENDING : HOLD_BEHIND, 0};
    }
    int64_t now = steady_time();
    if (lane->retry_at > now) return (struct lane_status){HOLD_PUT_OFF, lane->retry_at - now};
    int64_t opens = opens_at(lanes->has_one_budget ? &lanes->budget : &lane->budget, reply->urgency);
    return (struct lane_status){opens > now ? HOLD_BUDGET : HOLD_NONE, opens - now};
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
        add_lane(lanes, stored.names[i], URGENCY_LIVE, false)->is_settled = true;
    lanes->inherited = stored.last_number;
}

static void end_waits(struct outbox_lanes *lanes)
{
    if (lanes->now < lanes->retry_at) return;
    struct lane *lane = lanes->waiting;
    lanes->waiting = NULL;
    lanes->retry_at = INT64_MAX;
    for (struct lane *next; lane; lane = next) {
        next = lane->next_waiting;
        enqueue(lanes, lane);
    }
}

int64_t lanes_tick(struct outbox_lanes *lanes, int64_t steady)
{
    lanes->now = later_of(lanes->now, steady);
    end_waits(lanes);
    if (steady >= lanes->period_ends) {
        lanes->period_ends = steady + PERIOD;
        lanes->recent = 0;
    }
    int64_t again = lanes->retry_at;
    for (enum urgency urgency = URGENCY_LIVE; urgency < URGENCIES; urgency++) {
        int64_t opens = opens_at(&lanes->budget, urgency);
        if (!TAILQ_EMPTY(&lanes->ready[urgency]) && opens > steady && opens < again) again = opens;
    }
    return lanes->recent >= MOST_RECENT && lanes->period_ends < again ? lanes->period_ends : again;
}

/* The ready lane that has waited longest among those that are less urgent, or NULL. */
static struct lane *longest_ready_below(const struct outbox_lanes *lanes, enum urgency urgency)
{
    struct lane *longest = NULL;
    while (++urgency < URGENCY_SPARE) {
        struct lane *lane = TAILQ_FIRST(&lanes->ready[urgency]);
        if (lane && (!longest || lane->ready_since < longest->ready_since)) longest = lane;
    }
    return longest;
}

static struct lane *next_lane(const struct outbox_lanes *lanes)
{
    for (enum urgency urgency = URGENCY_LIVE; urgency < URGENCIES; urgency++) {
        struct lane *lane = TAILQ_FIRST(&lanes->ready[urgency]);
        if (!lane) continue;
        if (opens_at(&lanes->budget, urgency) > lanes->now) return NULL;
        struct lane *overlooked = longest_ready_below(lanes, urgency);
        return overlooked && lanes->passed_over >= MOST_PASSED_OVER ? overlooked : lane;
    }
    return NULL;
}

bool lanes_can_send(const struct outbox_lanes *lanes)
{
    return lanes->recent < MOST_RECENT && lanes->weight < MOST_WEIGHT && next_lane(lanes);
}

/* Under a limit, a lane goes by the urgency of what it really holds, and chooses if that is more than may go
 * at once. An empty one is kept until its budget is whole again. */
static bool may_send_under_limit(struct outbox_lanes *lanes, struct lane *lane, struct db *db)
{
    struct lane_backlog backlog = outbox_backlog(db, lanes->network, lane->name);
    if (db_trouble(db) != DB_FINE) return false;
    if (backlog.urgency > lane->urgency) {
        requeue_as(lanes, lane, backlog.urgency);
        return false;
    }
    if (!lane->is_settled && backlog.count > 1 && backlog.count > budget_of(lanes, lane)->spare)
        lanes->choosing = lane;
    return lanes->choosing != lane;
}

static struct send_batch *load_batch(struct outbox_lanes *lanes, struct lane *lane, struct db *db)
{
    struct replies merged =
        lane->is_settled ? outbox_merged(db, lanes->network, lane->name) : (struct replies){0};
    lane->is_drained = false;
    if (merged.count) return send_batch_new(db, merged, true);
    bool may_drain = !budget_of(lanes, lane)->is_limited;
    struct replies front = outbox_front(db, lanes->network, lane->name, lanes->most_at_once + may_drain);
    if (front.count > lanes->most_at_once)
        front.count--;
    else
        lane->is_drained = may_drain;
    return send_batch_new(db, front, false);
}

static void note_in_flight(struct outbox_lanes *lanes, struct lane *lane, struct send_batch *batch)
{
    for (size_t i = 0; i < batch->count; i++) {
        struct outgoing *outgoing = &batch->pending[i].outgoing;
        outgoing->is_retry = outgoing->number <= lanes->inherited || outgoing->number == lane->offered;
    }
    batch->lane = lane;
    lane->batch = batch;
    lane->unanswered = batch->count;
    lane->period = lanes->period_ends;
    /* The other parts of its message are still merged. */
    lane->is_settled = batch->pending[0].keeps_crashing;
    lanes->weight += batch->weight;
    lanes->in_flight++;
    lanes->recent++;
    bool was_owed = lanes->passed_over >= MOST_PASSED_OVER;
    lanes->passed_over = !was_owed && longest_ready_below(lanes, lane->urgency) ? lanes->passed_over + 1 : 0;
    if (lanes->budget.is_limited)
        lanes->budget.turns_at = lanes->budget.answers_at = lanes->now + RECEIPT_WAIT;
}

struct send_batch *lanes_send(struct outbox_lanes *lanes, struct db *db)
{
    struct lane *lane = next_lane(lanes);
    if (budget_of(lanes, lane)->is_limited && !may_send_under_limit(lanes, lane, db)) return NULL;
    struct send_batch *batch = load_batch(lanes, lane, db);
    if (db_trouble(db) != DB_FINE) return NULL;
    dequeue(lanes, lane);
    if (!batch || !lanes_carry(lanes, &batch->pending[0].reply)) {
        if (batch) send_batch_release(batch);
        free_lane(table_remove(&lanes->by_name, lane->name));
        return NULL;
    }
    note_in_flight(lanes, lane, batch);
    return send_batch_retain(batch);
}

bool lanes_choose(struct outbox_lanes *lanes, struct db *db)
{
    struct lane *lane = lanes->choosing;
    if (!lane) return true;
    lanes->choosing = NULL;
    db_begin(db);
    next_message_choose(db, lanes->network, lane->name, &lane->order, lanes->draw_defaults);
    /* Even a commit that seems to fail may have been stored. */
    lane->is_settled = true;
    bool is_stored = db_commit(db);
    arena_free(db_arena(db));
    return is_stored;
}

void lanes_store_rate(const struct outbox_lanes *lanes, struct db *db, const struct receipt *receipt)
{
    struct message_rate rate = receipt->pace.rate, known = lanes->learned.rate;
    bool is_known = lanes->learned.knows_rate && rate.burst == known.burst && rate.interval == known.interval;
    if (!receipt->pace.knows_rate || is_known) return;
    network_rate_store(db, lanes->network,
                       (struct network_rate){rate.burst, rate.interval, rate.is_per_channel,
                                             (int64_t)network_limits(lanes->network)->games_a_message});
}

static void follow_pace(struct outbox_lanes *lanes, struct lane *lane, const struct pace *pace,
                        int64_t steady)
{
    if (pace->knows_rate) lanes->learned = *pace;
    /* A channel's edits and posts may be counted apart, and an edit must not release what is kept for turns.
     */
    int64_t kept_until = lane->budget.answers_at;
    *budget_of(lanes, lane) = (struct budget){
        .is_limited = pace->is_limited,
        .spare = pace->spare,
        .turns_at = steady + pace->turn_wait,
        .answers_at = later_of(kept_until, steady + later_of(pace->turn_wait, pace->answer_wait)),
    };
}

void lanes_answer(struct outbox_lanes *lanes, const struct pending_reply *pending,
                  const struct receipt *receipt, int64_t steady)
{
    struct lane *lane = pending->batch->lane;
    lanes->now = later_of(lanes->now, steady);
    follow_pace(lanes, lane, &receipt->pace, steady);
    if (receipt->delivery == DELIVERY_LATER) {
        lane->is_settled = true;
        lane->is_drained = false;
        lane->offered = receipt->number;
        lane->retry_at = steady + later_of(receipt->retry_after, SHORTEST_WAIT);
    }
    if (--lane->unanswered > 0) return;
    lanes->weight -= lane->batch->weight;
    lanes->in_flight--;
    lanes->recent -= lane->period == lanes->period_ends;
    send_batch_release(lane->batch);
    lane->batch = NULL;
    if (lane->is_drained && !lane->budget.is_limited && wait_ends(lane) <= lanes->now)
        free_lane(table_remove(&lanes->by_name, lane->name));
    else
        enqueue(lanes, lane);
}

void lanes_clear(struct outbox_lanes *lanes)
{
    table_free(&lanes->by_name, free_lane);
    *lanes = (struct outbox_lanes){.network = lanes->network,
                                   .share = lanes->share,
                                   .most_at_once = lanes->most_at_once,
                                   .draw_defaults = lanes->draw_defaults,
                                   .retry_at = INT64_MAX,
                                   .has_one_budget = !network_limits(lanes->network)->rate.is_per_channel};
    for (enum urgency urgency = URGENCY_LIVE; urgency < URGENCIES; urgency++)
        TAILQ_INIT(&lanes->ready[urgency]);
}
