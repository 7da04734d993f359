/* Which lanes of one network's outbox may hold replies, and whose turn it is. For the host thread.
 *
 * A lane is ready, in flight or waiting, and is forgotten once it is found empty. Ready lanes of one urgency
 * take turns, one send_batch each, so a long or slow one holds up no other. While its budget has room, a lane
 * sends its replies in order. When that is short, it waits for the pace that the last receipt gave, and
 * next_message.h chooses what goes. */
#pragma once

#include <sys/queue.h>

#include "adapters/share.h"
#include "common/table.h"
#include "daemon/engine/outbox/send_batch.h"

/* The last `struct pace`, in steady time. */
struct budget {
    bool is_limited;
    int spare;
    int64_t turns_at, answers_at;
};

TAILQ_HEAD(lane_queue, lane);

/* Fill in the first four members, and call lanes_clear(). */
struct outbox_lanes {
    const char *network;
    const struct share *share;
    size_t most_at_once; /* replies in a send_batch */
    struct draw_defaults draw_defaults;

    struct table by_name;
    struct lane_queue ready[URGENCIES];
    struct lane *waiting;
    struct lane *choosing; /* it needs lanes_choose() before it can send */
    int64_t now, retry_at; /* steady time: of the last call, and when the first wait ends */
    int passed_over;       /* batches sent in a row while a less urgent lane was ready */

    bool has_one_budget; /* for the whole account; else each lane has its own */
    struct budget budget;
    struct pace learned; /* the last with a rate */

    size_t weight; /* of all that is in flight */
    size_t in_flight;
    size_t recent;       /* how many of those went out in this period */
    int64_t period_ends; /* steady time */
    int64_t inherited;   /* replies up to this number may have been sent before we held the network */
};

/* False for a reply that is for another daemon's shard. */
bool lanes_carry(const struct outbox_lanes *lanes, const struct reply *reply);
/* Finds the lanes that hold replies, which the last holder of the network may have begun to send. */
void lanes_load(struct outbox_lanes *lanes, struct db *db);
/* A reply may have been added. The answer to an interaction goes ahead of all other lanes. */
void lanes_wake(struct outbox_lanes *lanes, const char *name, enum urgency urgency, bool answers_interaction);
/* Readies the lanes whose wait is over. Returns the steady time at which to call again, or INT64_MAX. */
int64_t lanes_tick(struct outbox_lanes *lanes, int64_t steady);
/* Wakes a lane, and ends the wait that its network asked for. The adapter still keeps to its rate limits. */
void lanes_hurry(struct outbox_lanes *lanes, const char *name);

enum lane_hold { HOLD_NONE, HOLD_SENDING, HOLD_BEHIND, HOLD_PUT_OFF, HOLD_BUDGET };

struct lane_status {
    enum lane_hold hold;
    int64_t wait; /* what is left of a HOLD_PUT_OFF or HOLD_BUDGET */
};

/* What keeps a reply waiting. */
struct lane_status lanes_status(const struct outbox_lanes *lanes, const struct reply *reply);

bool lanes_can_send(const struct outbox_lanes *lanes);
/* Takes the turn of the first ready lane, and returns a new reference to its send_batch. NULL if that lane
 * was empty, another daemon's or must wait, if it has become `choosing`, or on trouble. It writes nothing. */
struct send_batch *lanes_send(struct outbox_lanes *lanes, struct db *db);
/* Stores the next message of the lane that is `choosing`, if any, in a transaction of its own. False on
 * trouble. */
bool lanes_choose(struct outbox_lanes *lanes, struct db *db);
/* Stores the network's rate, if this receipt has news of it. */
void lanes_store_rate(const struct outbox_lanes *lanes, struct db *db, const struct receipt *receipt);
/* Call once the receipt is stored. This may free the pending reply. */
void lanes_answer(struct outbox_lanes *lanes, const struct pending_reply *pending,
                  const struct receipt *receipt, int64_t steady);

void lanes_clear(struct outbox_lanes *lanes);
