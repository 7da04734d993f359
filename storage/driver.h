/* What a kind of database provides. */
#pragma once

#include "storage/query.h"

struct driver {
    /* These two report a failure through db_fail(). */
    void (*query)(struct db *db, const char *sql, const struct cell *parameters, size_t count,
                  struct rows *rows);
    void (*run_script)(struct db *db, const char *sql);

    void (*begin)(struct db *db);
    /* Ends any transaction, and cannot fail. */
    void (*roll_back)(struct db *db);

    /* How many migrations have been applied. */
    int64_t (*schema_version)(struct db *db);
    void (*set_schema_version)(struct db *db, int64_t version);

    void (*close)(struct db *db);
};

/* A driver's own connection begins with this. */
struct db {
    const struct driver *driver;
    struct arena arena;
    enum db_trouble trouble;
    struct problem cause;
    struct db_watcher watcher;
};

void db_fail(struct db *db, enum db_trouble trouble, const char *cause);

/* Brings the schema up to date in one transaction or, for a reader, only checks that it is. */
bool db_migrate(struct db *db, enum db_access access, struct problem *problem);
