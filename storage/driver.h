/* What a kind of database provides. */
#pragma once

#include "storage/query.h"

enum transaction_kind { TRANSACTION_WRITING, TRANSACTION_UNSYNCED, TRANSACTION_ALONE, TRANSACTION_READING };

/* Each constant statement is given a slot, in which a driver keeps it prepared. There are about twice as many
 * slots as the program has statements. */
enum { STATEMENT_SLOTS = 1021, NO_STATEMENT_SLOT = STATEMENT_SLOTS };

struct statement {
    const char *sql;
    size_t slot; /* with none, it is prepared for this one use */
    const struct cell *parameters;
    size_t count;
};

struct driver {
    /* These report a failure through db_fail(). */
    void (*query)(struct db *db, const struct statement *statement, struct rows *rows);
    /* In the dialect of storage/migrations. */
    void (*run_script)(struct db *db, const char *sql);
    void (*begin)(struct db *db, enum transaction_kind kind);

    /* Ends any transaction, and cannot fail. */
    void (*roll_back)(struct db *db);

    /* How many migrations have been applied. */
    int64_t (*schema_version)(struct db *db);
    void (*set_schema_version)(struct db *db, int64_t version);

    /* The last number that an AUTOINCREMENT column has given out, or 0. */
    int64_t (*counter)(struct db *db, const char *table, const char *column);
    void (*set_counter)(struct db *db, const char *table, const char *column, int64_t number);

    /* For db_empty_log(). NULL where the log is the server's. */
    bool (*empty_log)(struct db *db);

    void (*close)(struct db *db);
};

struct erasure {
    bool is_due;             /* the log is to be emptied after the next commit */
    bool is_new;             /* `last_reply` has yet to be found */
    bool needs_rebuild;      /* before the connection closes */
    int64_t last_reply;      /* it is due again once the outbox is past this number; or 0 */
    const char *sqlite_path; /* whose moved file goes too; or NULL */
    const char *other_path;  /* a file that is deleted; or NULL */
};

/* A driver's own connection begins with this. */
struct db {
    const struct driver *driver;
    struct arena arena;
    struct arena lasting_arena; /* lives as long as the connection */
    enum db_trouble trouble;
    struct problem cause;
    struct db_watcher watcher;
    struct erasure erasure;
    struct known_preferences *preferences; /* NULL until it is needed */
    struct field_cache *fields;            /* NULL until it is needed */
    void (*free_fields)(struct db *db);
    int64_t part; /* it grows wherever a transaction or a part of one begins or ends */
    bool is_writing;
    bool is_optimistic;
    bool has_conflicted; /* the last writing transaction ended in DB_CONFLICT */
    bool is_shared;      /* it is PostgreSQL */
    int64_t claimant;    /* marks the jobs that were claimed through this connection */
    const char *statements[STATEMENT_SLOTS];
};

void db_fail(struct db *db, enum db_trouble trouble, const char *cause);

/* For SQL that was put together at run time. */
struct rows db_query_once(struct db *db, const char *sql, const struct cell *parameters, size_t count);

/* The caller fills in the names. */
struct column_names *column_names_make(struct arena *arena, size_t count);

/* Applies the missing migrations up to `wanted`, in one transaction. */
void db_migrate_to(struct db *db, int64_t wanted);

/* Brings the schema up to date for an owner, and otherwise only checks it. */
bool db_migrate(struct db *db, enum db_access access, struct problem *problem);
