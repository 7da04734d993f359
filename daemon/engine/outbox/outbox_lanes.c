#include "daemon/engine/outbox/outbox_lanes.h"

#include <stdlib.h>
#include <string.h>

/* A few at a time keep the queues beyond the outbox short, and memory small. One that takes longer than a
 * period gives up its place, so that slow channels hold up no others, until there is too much under way in
 * all. */
enum { MOST_RECENT = 24, PERIOD = 100, MOST_WEIGHT = 32 * 1024 * 1024 };
enum { SHORTEST_REST = 50 };

struct lane {
    struct lane *next; /* among the ready, or the resting */
    struct consignment *consignment;
    size_t unanswered;
    int64_t period;    /* the end of the one in which its consignment went out */
    int64_t rest_ends; /* or 0 */
    int64_t offered;   /* the last reply that came back with DELIVERY_LATER */
    char name[];
};

static void make_ready(struct lanes *lanes, struct lane *lane, bool is_urgent)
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

static void rest(struct lanes *lanes, struct lane *lane)
{
    if (!lanes->resting || lane->rest_ends < lanes->rest_ends) lanes->rest_ends = lane->rest_ends;
    lane->next = lanes->resting;
    lanes->resting = lane;
}

void lanes_wake(struct lanes *lanes, const char *name, bool is_urgent)
{
    if (table_get(&lanes->by_name, name)) return;
    size_t size = strlen(name) + 1;
    struct lane *lane = allocate(1, sizeof *lane + size);
    memcpy(lane->name, name, size);
    table_put(&lanes->by_name, name, lane);
    make_ready(lanes, lane, is_urgent);
}

bool lanes_carry(const struct lanes *lanes, const struct reply *reply)
{
    const struct share *share = lanes->share;
    if (share_is_whole(share)) return true;
    return share_has(share,
                     reply->direct_to ? 0 : share->shard_of(reply->community, reply->channel, share->count));
}

void lanes_survey(struct lanes *lanes, struct db *db)
{
    struct waiting_lanes waiting = outbox_lanes(db, lanes->network);
    for (size_t i = 0; i < waiting.count; i++)
        lanes_wake(lanes, waiting.names[i], false);
    lanes->inherited = waiting.last_number;
}

static void end_rests(struct lanes *lanes, int64_t steady)
{
    if (!lanes->resting || steady < lanes->rest_ends) return;
    struct lane *lane = lanes->resting;
    lanes->resting = NULL;
    for (struct lane *next; lane; lane = next) {
        next = lane->next;
        if (lane->rest_ends > steady) {
            rest(lanes, lane);
        } else {
            lane->rest_ends = 0;
            make_ready(lanes, lane, false);
        }
    }
}

int64_t lanes_tend(struct lanes *lanes, int64_t steady)
{
    end_rests(lanes, steady);
    if (steady >= lanes->period_ends) {
        lanes->period_ends = steady + PERIOD;
        lanes->recent = 0;
    }
    int64_t again = lanes->resting ? lanes->rest_ends : INT64_MAX;
    return lanes->recent >= MOST_RECENT && lanes->period_ends < again ? lanes->period_ends : again;
}

bool lanes_can_send(const struct lanes *lanes)
{
    return lanes->first_ready && lanes->recent < MOST_RECENT && lanes->weight < MOST_WEIGHT;
}

struct consignment *lanes_send(struct lanes *lanes, struct db *db)
{
    struct lane *lane = lanes->first_ready;
    struct consignment *consignment = consignment_load(db, lanes->network, lane->name, lanes->most_at_once);
    if (db_trouble(db) != DB_FINE) return NULL;
    lanes->first_ready = lane->next;
    if (!consignment || !lanes_carry(lanes, &consignment->parcels[0].reply)) {
        if (consignment) consignment_release(consignment);
        free(table_remove(&lanes->by_name, lane->name));
        return NULL;
    }
    for (size_t i = 0; i < consignment->count; i++) {
        struct outgoing *outgoing = &consignment->parcels[i].outgoing;
        outgoing->is_retry = outgoing->number <= lanes->inherited || outgoing->number == lane->offered;
    }
    consignment->lane = lane;
    lane->consignment = consignment;
    lane->unanswered = consignment->count;
    lanes->weight += consignment->weight;
    lanes->under_way++;
    lanes->recent++;
    lane->period = lanes->period_ends;
    return consignment_share(consignment);
}

void lanes_answer(struct lanes *lanes, const struct parcel *parcel, const struct receipt *receipt,
                  int64_t steady)
{
    struct lane *lane = parcel->consignment->lane;
    if (receipt->delivery == DELIVERY_LATER) {
        lane->offered = receipt->number;
        lane->rest_ends =
            steady + (receipt->retry_after > SHORTEST_REST ? receipt->retry_after : SHORTEST_REST);
    }
    if (--lane->unanswered > 0) return;
    lanes->weight -= lane->consignment->weight;
    lanes->under_way--;
    lanes->recent -= lane->period == lanes->period_ends;
    consignment_release(lane->consignment);
    lane->consignment = NULL;
    if (lane->rest_ends)
        rest(lanes, lane);
    else
        make_ready(lanes, lane, false);
}

static void free_lane(void *value)
{
    struct lane *lane = value;
    if (lane->consignment) consignment_release(lane->consignment);
    free(lane);
}

void lanes_clear(struct lanes *lanes)
{
    table_free(&lanes->by_name, free_lane);
    *lanes =
        (struct lanes){.network = lanes->network, .share = lanes->share, .most_at_once = lanes->most_at_once};
}
