/* A connection to the database, for one thread.
 *
 * A failed query marks the connection, and from then on every query does nothing and finds nothing. So
 * callers need no error paths of their own: whoever began the transaction looks at db_trouble() and undoes
 * it. What queries return lives in db_arena(). */
#pragma once

#include <stdint.h>

#include "common/arena.h"
#include "common/problem.h"

struct db;

enum db_access {
    DB_OWNER,     /* makes or migrates the schema */
    DB_READER,    /* changes nothing, and the database must exist with this version's schema */
    DB_INSPECTOR, /* as a reader, but the schema may be older, or missing */
};

/* NULL if it cannot be opened, is damaged, or was made by a newer version. */
struct db *db_open_sqlite(const char *path, enum db_access access, struct problem *problem);
/* The problem repeats nothing from the connection string. */
struct db *db_open_postgres(const char *connection_string, enum db_access access, struct problem *problem);

/* A snapshot is a SQLite database with no log beside it: all that is committed is in the one file. */
struct db *db_create_snapshot(const char *path, int64_t schema_version, struct problem *problem);
/* As an inspector. Nothing else may be writing to the file. */
struct db *db_open_snapshot(const char *path, struct problem *problem);

void db_close(struct db *db);

/* How many migrations have been applied: 0 for an empty database. */
int64_t db_schema_version(struct db *db);

/* Whoever owns the connection empties this between one piece of work and the next. */
struct arena *db_arena(struct db *db);

enum db_trouble {
    DB_FINE,
    DB_REFUSED,     /* this work is at fault, as when it breaks a constraint */
    DB_UNAVAILABLE, /* the disk is full, the file locked, the server gone: the same work may succeed later */
    DB_DAMAGED,
    DB_CONFLICT, /* retry at once; the retry has an exclusive lock, and a savepoint for each part */
};

enum db_trouble db_trouble(const struct db *db);
const char *db_trouble_text(const struct db *db);
/* Marks the transaction as DB_REFUSED, as a failed query would: for stored bytes that make no sense. */
void db_refuse(struct db *db, const char *format, ...) PRINTF_LIKE(2, 3);

/* Clears any trouble first. */
void db_begin(struct db *db);
/* As db_begin(), without savepoints: if one part is refused, the whole ends in DB_CONFLICT and is retried
 * with them. With `skips_fsync` the commit does not wait for the disk, so a power cut may undo it unless
 * another commit has followed. */
void db_begin_optimistic(struct db *db, bool skips_fsync);
/* As db_begin(), once every other writer has finished, and keeping them all out. */
void db_begin_alone(struct db *db);
/* As db_begin(), for a transaction that writes nothing and waits for no writer. */
void db_begin_reading(struct db *db);
/* True once it is all on disk. Otherwise nothing was stored, and db_trouble() says why. */
bool db_commit(struct db *db);

/* Outside a transaction, and without waiting: moves SQLite's write-ahead log into the file, and empties it.
 * False if a write failed or a reader still needs the log. db_close() does the same, but cannot report a
 * failure. */
bool db_empty_log(struct db *db);

/* Around one part of a transaction. If the part was DB_REFUSED, db_end_part() undoes it alone, clears the
 * trouble (keeping its text) and returns false. */
void db_begin_part(struct db *db);
bool db_end_part(struct db *db);

struct game_row;
struct reply;
struct timer;

/* Something that a page may be showing has been stored. One member is set. */
struct db_change {
    const struct game_row *game;
    int64_t tournament;
    const char *links_of; /* a person, some of whose links have been removed */
    bool is_everything;
};

/* Called when rows are added through this connection, so that its owner need not poll. The transaction may
 * still be rolled back. */
struct db_watcher {
    void (*adding_reply)(void *context, struct reply *reply); /* which it may amend */
    void (*timer_set)(void *context, const struct timer *timer);
    void (*job_added)(void *context);
    void *context;
    void (*changed)(void *context, struct db_change change);
};

void db_watch(struct db *db, const struct db_watcher *watcher);
void db_note_change(struct db *db, struct db_change change);
