/* Which lanes of one network's outbox may hold replies, and whose turn it is. For the host thread.
 *
 * A lane is ready, under way or resting, and is forgotten once it is found empty. Ready lanes take turns, one
 * consignment each, so a long or slow one holds up no other. */
#pragma once

#include "adapters/share.h"
#include "common/table.h"
#include "daemon/engine/outbox/send_batch.h"

struct lanes {
    const char *network;
    const struct share *share;
    size_t most_at_once; /* replies in a consignment */
    struct table by_name;
    struct lane *first_ready, *last_ready;
    struct lane *resting;
    int64_t rest_ends; /* for the first of them, in steady time */
    size_t weight;     /* of all that is under way */
    size_t under_way;
    size_t recent;       /* how many of those went out in this period */
    int64_t period_ends; /* steady time */
    int64_t inherited;   /* replies up to this number may have been sent before we held the network */
};

/* False for a reply that is for another daemon's shard. */
bool lanes_carry(const struct lanes *lanes, const struct reply *reply);
/* Finds the lanes that hold replies, which the last holder of the network may have begun to send. */
void lanes_survey(struct lanes *lanes, struct db *db);
/* A reply may have been added. One that is urgent goes ahead of other lanes. */
void lanes_wake(struct lanes *lanes, const char *name, bool is_urgent);
/* Lets time pass. Returns the steady time at which to call again, or INT64_MAX. */
int64_t lanes_tend(struct lanes *lanes, int64_t steady);

bool lanes_can_send(const struct lanes *lanes);
/* Takes the turn of the first ready lane, and gives a share of its consignment. NULL if that lane was empty
 * or another daemon's, or on trouble. */
struct consignment *lanes_send(struct lanes *lanes, struct db *db);
/* Once the receipt is stored. The parcel may be freed by this. */
void lanes_answer(struct lanes *lanes, const struct parcel *parcel, const struct receipt *receipt,
                  int64_t steady);

void lanes_clear(struct lanes *lanes);
