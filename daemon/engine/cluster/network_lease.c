#include "daemon/engine/cluster/network_lease.h"

#include "storage/tables/cluster.h"

static const char *shard_name(const struct network_lease *lease, struct db *db, int shard)
{
    return arena_format(db_arena(db), "%s shard %d", lease->network, shard);
}

static void unlock_up_to(const struct network_lease *lease, struct db *db, int last)
{
    for (int shard = lease->share.first; shard <= last; shard++)
        cluster_unlock(db, shard_name(lease, db, shard));
}

void lease_unlock(const struct network_lease *lease, struct db *db)
{
    unlock_up_to(lease, db, lease->share.last);
}

/* The setting that another daemon has differently, or NULL. With another account a standby would wipe the
 * holder's state, and with another number of shards two daemons would serve one server. */
static const char *differing_setting(const struct network_lease *lease, struct db *db)
{
    struct arena *arena = db_arena(db);
    const char *account = lease->share.account, *shards = arena_format(arena, "%d", lease->share.count);
    if (*account && !cluster_agree(db, arena_format(arena, "%s account", lease->network), account))
        return "account";
    return cluster_agree(db, arena_format(arena, "%s shards", lease->network), shards) ? NULL
                                                                                       : "number of shards";
}

enum lease_outcome lease_lock(struct network_lease *lease, struct db *db, struct problem *problem)
{
    const char *setting = lease->has_agreed ? NULL : differing_setting(lease, db);
    if (db_trouble(db) != DB_FINE) return LEASE_DB_TROUBLE;
    if (setting) {
        problem_set(
            problem,
            "%s: a daemon on this database has another %s. Give this one the same, or stop all of them "
            "to change it",
            lease->network, setting);
        return LEASE_MISMATCH;
    }
    lease->has_agreed = true;
    for (int shard = lease->share.first; shard <= lease->share.last; shard++) {
        if (cluster_try_lock(db, shard_name(lease, db, shard))) continue;
        unlock_up_to(lease, db, shard - 1);
        return db_trouble(db) == DB_FINE ? LEASE_TAKEN : LEASE_DB_TROUBLE;
    }
    return LEASE_LOCKED;
}
