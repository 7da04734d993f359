/* Locks and notifications between several daemons on one PostgreSQL database. A SQLite database has one
 * daemon, which gets every lock, receives no notifications and never loses its connection. */
#pragma once

#include "common/moment.h"
#include "storage/db.h"

/* A member makes a query at least this often. The server drops one that is silent for ten times as long. By
 * then that member, unless it is frozen, has timed out and closed its networks. */
#define CLUSTER_HEARTBEAT SECOND

bool cluster_is_possible(const struct db *db);

/* Outside a transaction: reconnects if need be, listens for notifications, and sets the session's timeouts.
 * It does nothing for a member. False on trouble. */
bool cluster_join(struct db *db);
/* Once this is false, all of the connection's locks have been lost. It never waits. */
bool cluster_is_member(struct db *db);

/* False if another connection has the lock of that name. A rollback does not release it. */
bool cluster_try_lock(struct db *db, const char *name);
void cluster_unlock(struct db *db, const char *name);

/* Declares, for as long as the connection lasts, that the name has this value. False if another connection
 * has declared a different one. */
bool cluster_agree(struct db *db, const char *name, const char *value);

/* Whether the connection that claimed a job is still there. */
bool cluster_has_claimant(struct db *db, int64_t claimant);

/* Every member receives it once the transaction is committed. */
void cluster_notify(struct db *db, const char *payload);
/* The next payload, in the database's arena; or NULL. It never waits. */
const char *cluster_next_notification(struct db *db);
/* Readable when there may be a notification, or the connection has been lost; or -1. */
int cluster_socket(const struct db *db);
