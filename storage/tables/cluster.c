#include "storage/tables/cluster.h"

#include <inttypes.h>
#include <sodium.h>

#include "storage/drivers/postgres.h"

#define TIMEOUT (7 * SECOND)
#define MEMBER_SETTINGS                                                                                      \
    "SET idle_session_timeout = '10s'; SET idle_in_transaction_session_timeout = '10s'; "                    \
    "SET tcp_user_timeout = '10s'; SET lock_timeout = '3s'; SET statement_timeout = '6s'; LISTEN chancellor"

/* Advisory locks belong to the database, which installations in other schemas may share. */
#define LOCK_KEY "hashtextextended('chancellor ' || current_schema() || ' ' || $1, 0)"

bool cluster_is_possible(const struct db *db)
{
    return db->is_shared;
}

static const char *claimant_name(struct db *db, int64_t claimant)
{
    return arena_format(&db->arena, "claimant %" PRId64, claimant);
}

bool cluster_join(struct db *db)
{
    if (cluster_is_member(db)) return true;
    struct postgres_db *self = postgres_of(db);
    db->trouble = DB_FINE;
    self->timeout = TIMEOUT;
    if (self->connection || postgres_connect(self)) postgres_run(self, MEMBER_SETTINGS);
    db->claimant = 2 + (int64_t)randombytes_random() * INT32_MAX;
    cluster_try_lock(db, claimant_name(db, db->claimant));
    self->is_member = db->trouble == DB_FINE;
    if (!self->is_member) postgres_disconnect(self);
    return self->is_member;
}

bool cluster_is_member(struct db *db)
{
    if (!db->is_shared) return true;
    struct postgres_db *self = postgres_of(db);
    if (self->is_member && !PQconsumeInput(self->connection)) postgres_disconnect(self);
    return self->is_member;
}

bool cluster_try_lock(struct db *db, const char *name)
{
    return !db->is_shared ||
           only_cell(QUERY(db, "SELECT pg_try_advisory_lock(" LOCK_KEY ")", as_text(name))).integer;
}

void cluster_unlock(struct db *db, const char *name)
{
    if (!db->is_shared) return;
    QUERY(db, "SELECT pg_advisory_unlock(" LOCK_KEY ")", as_text(name));
    /* Ending the session releases the lock too. */
    if (db->trouble != DB_FINE) postgres_disconnect(postgres_of(db));
}

/* Locks with two keys are kept apart from those with one, and can be looked up by the first. */
#define NAME_KEY "hashtext('chancellor ' || current_schema() || ' ' || $1)"

bool cluster_agree(struct db *db, const char *name, const char *value)
{
    if (!db->is_shared) return true;
    QUERY(db, "SELECT pg_advisory_lock_shared(" NAME_KEY ", hashtext($2))", as_text(name), as_text(value));
    return QUERY(db,
                 "SELECT 1 FROM pg_locks JOIN pg_database ON pg_database.oid = database "
                 "WHERE datname = current_database() AND locktype = 'advisory' AND objsubid = 2 "
                 "AND classid = " NAME_KEY "::oid AND objid <> hashtext($2)::oid",
                 as_text(name), as_text(value))
               .count == 0;
}

bool cluster_has_claimant(struct db *db, int64_t claimant)
{
    if (claimant == db->claimant) return true;
    return db->is_shared && !only_cell(QUERY(db, "SELECT pg_try_advisory_xact_lock(" LOCK_KEY ")",
                                             as_text(claimant_name(db, claimant))))
                                 .integer;
}

void cluster_notify(struct db *db, const char *payload)
{
    if (db->is_shared) QUERY(db, "SELECT pg_notify('chancellor', $1)", as_text(payload));
}

const char *cluster_next_notification(struct db *db)
{
    PGnotify *notice = db->is_shared ? PQnotifies(postgres_of(db)->connection) : NULL;
    const char *payload = notice ? arena_string(&db->arena, notice->extra) : NULL;
    PQfreemem(notice);
    return payload;
}

int cluster_socket(const struct db *db)
{
    return db->is_shared ? PQsocket(((const struct postgres_db *)db)->connection) : -1;
}
