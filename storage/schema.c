#include <inttypes.h>

#include "storage/driver.h"
#include "storage/fold_names.h"

static const unsigned char *const migrations[] = {
#include "migrations.inc"
};

static const int64_t latest = COUNT_OF(migrations);

enum { NAMES_IN_ANY_CASE = 5 };

int64_t db_schema_version(struct db *db)
{
    return db->driver->schema_version(db);
}

void db_migrate_to(struct db *db, int64_t wanted)
{
    db_begin_alone(db);
    /* Read again under the lock, since another process may have got here first. */
    for (int64_t version = db_schema_version(db); version < wanted && db->trouble == DB_FINE;) {
        db->driver->run_script(db, (const char *)migrations[version]);
        db->driver->set_schema_version(db, ++version);
        if (version == NAMES_IN_ANY_CASE) fold_stored_names(db);
    }
    db_commit(db);
}

bool db_migrate(struct db *db, enum db_access access, struct problem *problem)
{
    int64_t version = db_schema_version(db);
    if (version > latest || version < 0)
        return problem_set(problem,
                           "it was made by a newer Chancellor (schema %" PRId64
                           "; this one knows up to %" PRId64
                           "). Upgrade Chancellor; the database has not been touched",
                           version, latest);
    if (version < latest && db->trouble == DB_FINE && access != DB_INSPECTOR) {
        if (access == DB_READER)
            return problem_set(problem,
                               version ? "it is from an older Chancellor; starting the daemon upgrades it"
                                       : "it is empty");
        db_migrate_to(db, latest);
    }
    return db->trouble == DB_FINE || problem_set(problem, "%s", db->cause.text);
}
