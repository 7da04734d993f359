/* Opens an installation's database and keys, and refuses any two that do not belong together.
 *
 * The database lists the public keys, so keys beside a database that lists none mean that it has been lost.
 * The one exception is a first start that was killed between writing the two, which a marker file shows. */
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "adapters/console/console.h"
#include "common/files.h"
#include "common/log.h"
#include "common/moment.h"
#include "common/strings.h"
#include "daemon/engine/installation.h"
#include "storage/erasure.h"
#include "storage/moved_file.h"
#include "storage/tables/host_keys.h"

static char *first_start_path(const struct installation *installation)
{
    return format_string("%s/first-start", installation->folder);
}

/* Frees the path. */
static bool exists(char *path)
{
    bool is_there = access(path, F_OK) == 0;
    free(path);
    return is_there;
}

static bool has_sqlite_file(const struct installation *installation)
{
    struct stat status;
    return stat(installation->sqlite_path, &status) == 0 && status.st_size > 0;
}

bool installation_has_run(const struct installation *installation)
{
    /* In this order, since a first start writes the marker before the keys. */
    return (exists(keyring_path(installation->folder)) && !exists(first_start_path(installation))) ||
           exists(moved_file_path(installation->sqlite_path));
}

static bool refuse_lost_database(const struct installation *installation, struct problem *problem)
{
    if (!installation->postgres && exists(moved_file_path(installation->sqlite_path)))
        return problem_set(
            problem,
            "%s has been moved to PostgreSQL by `chancellor migrate`, but storage.postgres is not "
            "set. Set it or, if it is a credential, use sudo",
            installation->sqlite_path);
    if (!installation->postgres && installation->has_closed_credentials)
        return problem_set(
            problem,
            "%s is missing or empty, and this user cannot read the credentials, which may name a "
            "PostgreSQL database. Use sudo",
            installation->sqlite_path);
    return problem_set(
        problem,
        "%s is %s, but this host has run before. To get its games back, move %s aside and run "
        "`chancellor restore BACKUP`%s. To start afresh, with new keys and no games, only move that "
        "folder aside",
        installation->postgres ? "the PostgreSQL database" : installation->sqlite_path,
        installation->postgres ? "empty" : "missing or empty", installation->folder,
        installation->postgres ? ", then `chancellor migrate`" : "");
}

/* Whether a database that has never had keys may become this installation's. */
static bool may_start_afresh(const struct installation *installation, struct problem *problem)
{
    if (installation->postgres && has_sqlite_file(installation))
        return problem_set(
            problem,
            "the PostgreSQL database is empty, and %s has not been copied into it. Run `chancellor "
            "migrate` or, to start afresh with no games, move %s aside",
            installation->sqlite_path, installation->folder);
    return !installation_has_run(installation) || refuse_lost_database(installation, problem);
}

/* Checked before the database is opened for writing: that would make tables where a restore needs none, and
 * SQLite would delete the write-ahead log of an empty file. */
static bool is_not_lost(const struct installation *installation, struct problem *problem)
{
    if (!installation->postgres)
        return has_sqlite_file(installation) || may_start_afresh(installation, problem);
    struct db *db = db_open_postgres(installation->postgres, DB_INSPECTOR, problem);
    if (!db) return false;
    /* First, so that another daemon's first start cannot come between the two. */
    bool is_new = may_start_afresh(installation, problem);
    bool is_empty = db_schema_version(db) == 0 && db_trouble(db) == DB_FINE;
    db_close(db);
    return is_new || !is_empty;
}

struct db *installation_open_db(const struct installation *installation, enum db_access access,
                                struct problem *problem)
{
    if (!is_not_lost(installation, problem)) return NULL;
    struct db *db = installation->postgres ? db_open_postgres(installation->postgres, access, problem)
                                           : db_open_sqlite(installation->sqlite_path, access, problem);
    if (!db) return NULL;
    if (installation->postgres) erasure_include_moved_file(db, installation->sqlite_path);
    struct buffer history = {0};
    buffer_format(&history, "%s/" CONSOLE_HISTORY_FILE, installation->folder);
    erasure_include_file(db, history.data);
    buffer_free(&history);
    return db;
}

static bool keys_fit(const struct keyring *keys, struct host_keys known, const char *folder,
                     struct problem *problem)
{
    for (uint32_t number = 1; number <= known.count; number++) {
        const struct key_generation *generation = keyring_generation(keys, number);
        if (generation && same_text(generation->public_key_hex, known.public_keys[number - 1])) continue;
        return problem_set(problem,
                           "%s/keys does not hold the keys that this database's games were played under: key "
                           "%u should be %s. Put the right file there, from a backup or from another daemon",
                           folder, number, known.public_keys[number - 1]);
    }
    return true;
}

static struct keyring *make_first_keys(const struct installation *installation, struct problem *problem)
{
    char *marker = first_start_path(installation);
    bool is_marked =
        may_start_afresh(installation, problem) && file_replace(marker, bytes_of_text(""), 0600, problem);
    free(marker);
    return is_marked ? keyring_open_or_create(installation->folder, problem) : NULL;
}

static bool end_first_start(const struct installation *installation, struct problem *problem)
{
    char *marker = first_start_path(installation);
    bool is_gone = access(marker, F_OK) != 0 || unlink(marker) == 0 || errno == ENOENT ||
                   problem_set(problem, "cannot remove %s: %s", marker, strerror(errno));
    free(marker);
    return is_gone;
}

/* Version 0.1.0's `migrate` left the SQLite file in use, so games may have been played on it since. */
static bool retire_sqlite_file(const struct installation *installation, struct problem *problem)
{
    if (!installation->postgres || !has_sqlite_file(installation)) return true;
    char *kept = format_string("%s.unused-%" PRId64, installation->sqlite_path, wall_time());
    log_warning("the games are in PostgreSQL, so %s is renamed %s. Delete it once you are sure that it holds "
                "nothing newer: `forget` does not reach it",
                installation->sqlite_path, kept);
    bool is_kept = moved_file_keep(installation->sqlite_path, kept, problem);
    free(kept);
    return is_kept;
}

struct keyring *installation_open_keys(const struct installation *installation, struct db *db,
                                       struct problem *problem)
{
    const char *folder = installation->folder;
    db_begin_alone(db);
    struct host_keys known = host_keys_find(db);
    struct keyring *keys = NULL;
    if (db_trouble(db) == DB_FINE)
        keys = known.count ? keyring_open(folder, problem) : make_first_keys(installation, problem);
    bool fit = keys && keys_fit(keys, known, folder, problem);
    for (uint32_t number = (uint32_t)known.count + 1; fit && keyring_generation(keys, number); number++)
        host_key_add(db, number, keyring_generation(keys, number)->public_key_hex);
    if (!db_commit(db)) fit = problem_set(problem, "cannot use the database: %s", db_trouble_text(db));
    if (fit && end_first_start(installation, problem) && retire_sqlite_file(installation, problem))
        return keys;
    keyring_close(keys);
    return NULL;
}

struct keyring *installation_read_keys(const struct installation *installation, struct db *db,
                                       struct problem *problem)
{
    struct host_keys known = db_schema_version(db) ? host_keys_find(db) : (struct host_keys){0};
    if (db_trouble(db) != DB_FINE) {
        problem_set(problem, "cannot use the database: %s", db_trouble_text(db));
        return NULL;
    }
    if (known.count == 0) {
        if (may_start_afresh(installation, problem))
            problem_set(problem, "the database is empty, since the daemon has not yet run on it");
        return NULL;
    }
    struct keyring *keys = keyring_open(installation->folder, problem);
    if (keys && keys_fit(keys, known, installation->folder, problem)) return keys;
    keyring_close(keys);
    return NULL;
}
