/* Several daemons on one PostgreSQL database. A SQLite database has one daemon, which holds every name, hears
 * no news and never loses its connection. */
#pragma once

#include "common/moment.h"
#include "storage/db.h"

/* A member makes a query at least this often. The server drops one that is silent for ten times as long, and
 * by then that member, unless it is frozen, has given up on the server. */
#define CLUSTER_PULSE SECOND

bool cluster_is_possible(const struct db *db);

/* Outside a transaction: connects again if need be, begins to hear news, and accepts the limits on silence.
 * It does nothing for a member. False on trouble. */
bool cluster_join(struct db *db);
/* Once this is false, all that was held through the connection has been lost. It never waits. */
bool cluster_is_member(struct db *db);

/* Takes the name, unless another connection has it. No rollback gives it back. */
bool cluster_hold(struct db *db, const char *name);
void cluster_let_go(struct db *db, const char *name);

/* Declares, for as long as the connection lasts, that the name has this value. False if another connection
 * has declared a different one. */
bool cluster_agree(struct db *db, const char *name, const char *value);

/* Whether the connection that claimed a job is still there. */
bool cluster_has_claimant(struct db *db, int64_t claimant);

/* Every member hears it once the transaction is committed. */
void cluster_announce(struct db *db, const char *news);
/* The next that has been heard, in the database's arena; or NULL. It never waits. */
const char *cluster_news(struct db *db);
/* Readable when there may be news, or the connection has been lost; or -1. */
int cluster_socket(const struct db *db);
