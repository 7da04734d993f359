/* The right to serve some shards of a network. Of the daemons that share a database, one holds each shard and
 * the others stand by. With SQLite there is one daemon, and it always gets the lease. */
#pragma once

#include "adapters/share.h"
#include "storage/db.h"

struct network_lease {
    const char *network;
    struct share share;
    bool has_agreed; /* with the other daemons, on the account and shard count; lasts as long as the
                        connection */
    bool is_held;
    uint32_t generation; /* how many times it has been acquired */
};

enum lease_outcome {
    LEASE_LOCKED,
    LEASE_TAKEN,    /* another daemon holds one of the shards */
    LEASE_MISMATCH, /* another daemon's settings differ, as the problem says */
    LEASE_DB_TROUBLE,
};

/* Both outside a transaction. Locks all of the lease's shards, or none. */
enum lease_outcome lease_lock(struct network_lease *lease, struct db *db, struct problem *problem);
void lease_unlock(const struct network_lease *lease, struct db *db);

/* Whether this daemon advances the network's clock and fires its timers. */
static inline bool lease_keeps_time(const struct network_lease *lease)
{
    return lease->is_held && lease->share.first == 0;
}
