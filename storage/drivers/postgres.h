/* A PostgreSQL connection, for the files that make up its driver. */
#pragma once

#include <libpq-fe.h>

#include "storage/driver.h"

struct postgres_db {
    struct db db;
    char *connection_string;
    PGconn *connection; /* NULL once it has been lost */
    bool is_member;
    int64_t session_mark; /* set in the server's session if a pool stands between; else 0 */
    int64_t timeout;      /* for an answer, in milliseconds; 0 is without end */
    bool is_prepared[STATEMENT_SLOTS];
};

static inline struct postgres_db *postgres_of(struct db *db)
{
    return (struct postgres_db *)db;
}

/* These report a failure through db_fail(), in words that repeat nothing from the connection string. */
bool postgres_connect(struct postgres_db *self);
/* Takes the status of a PQsend call. Waits for all its results, and returns the last, or NULL. */
PGresult *postgres_await(struct postgres_db *self, int was_sent);
/* Statements without parameters. */
void postgres_run(struct postgres_db *self, const char *sql);

/* Begins a transaction with `sql`, and drops the connection if a pool has given it another session. */
void postgres_begin(struct postgres_db *self, const char *sql);

void postgres_disconnect(struct postgres_db *self);
