/* Which lanes of one network's outbox may hold replies, and whose turn it is. For the host thread.
 *
 * A lane is ready, in flight or waiting to retry, and is forgotten once it is found empty. Ready lanes take
 * turns, one send_batch each, so a long or slow one holds up no other. */
#pragma once

#include "adapters/share.h"
#include "common/table.h"
#include "daemon/engine/outbox/send_batch.h"

struct outbox_lanes {
    const char *network;
    const struct share *share;
    size_t most_at_once; /* replies in a send_batch */
    struct table by_name;
    struct lane *first_ready, *last_ready;
    struct lane *waiting;
    int64_t retry_at; /* the earliest, in steady time */
    size_t weight;    /* of all that is in flight */
    size_t in_flight;
    size_t recent;       /* how many of those went out in this period */
    int64_t period_ends; /* steady time */
    int64_t inherited;   /* replies up to this number may have been sent before we held the network */
};

/* False for a reply that is for another daemon's shard. */
bool lanes_carry(const struct outbox_lanes *lanes, const struct reply *reply);
/* Finds the lanes that hold replies, which the last holder of the network may have begun to send. */
void lanes_load(struct outbox_lanes *lanes, struct db *db);
/* A reply may have been added. One that is urgent goes ahead of other lanes. */
void lanes_wake(struct outbox_lanes *lanes, const char *name, bool is_urgent);
/* Readies the lanes whose wait is over. Returns the steady time at which to call again, or INT64_MAX. */
int64_t lanes_tick(struct outbox_lanes *lanes, int64_t steady);

bool lanes_can_send(const struct outbox_lanes *lanes);
/* Takes the turn of the first ready lane, and returns a new reference to its send_batch. NULL if that lane
 * was empty or another daemon's, or on trouble. */
struct send_batch *lanes_send(struct outbox_lanes *lanes, struct db *db);
/* Call once the receipt is stored. This may free the pending reply. */
void lanes_answer(struct outbox_lanes *lanes, const struct pending_reply *pending,
                  const struct receipt *receipt, int64_t steady);

void lanes_clear(struct outbox_lanes *lanes);
