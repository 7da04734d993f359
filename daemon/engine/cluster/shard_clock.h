/* One clock for a network whose shards are divided between daemons. It runs only while all are caught up.
 *
 * The holder of shard 0 is its keeper. Whenever that daemon is caught up it opens a sync round, each of the
 * others answers once it is caught up too, and only then does the clock advance. The others keep a copy,
 * which is set after each round. */
#pragma once

#include "daemon/engine/clock/network_clock.h"
#include "daemon/engine/cluster/network_lease.h"

/* Follows the network's name in a notification about its clock. No outbox lane's name begins so. */
#define CLOCK_NEWS "muster "

/* The latest clock synchronisation between shard holders. */
struct sync_round {
    int64_t number;   /* the keeper's steady time when it opened the round */
    bool is_open;     /* until all have answered (for the keeper), or this daemon has (for the others) */
    int64_t present;  /* for the keeper: how many shards have answered */
    int64_t heard_at; /* for the others: the steady time at which the round was announced */
};

struct shard_clock {
    struct db *db; /* inside a transaction */
    const struct network_lease *lease;
    struct network_clock *clock;
    struct sync_round *round;
};

/* This daemon's shards were caught up at that steady time. */
void shard_clock_caught_up(struct shard_clock self, int64_t steady);
/* Takes what follows CLOCK_NEWS in a notification. Returns whether to ask the adapter to catch up. */
bool shard_clock_receive(struct shard_clock self, const char *news, int64_t steady);
/* Also for a network that is not divided. */
void shard_clock_stop(struct shard_clock self);
