#include <errno.h>
#include <fcntl.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "common/files.h"
#include "common/moment.h"
#include "daemon/cli/backup_file.h"
#include "daemon/cli/own_files.h"
#include "daemon/cli/subcommands.h"
#include "daemon/engine/after_restore.h"
#include "daemon/engine/installation.h"

struct restoration {
    struct installation installation;
    const char *backup_path;
    int backup;
    struct buffer keys;
    int64_t made;
    struct carried_files files;
    struct arena arena;
};

static bool in_the_way(const char *path, struct problem *problem)
{
    return problem_set(
        problem,
        "%s is in the way, and nothing has been changed. Move the data folder aside, or name an empty "
        "one with --data",
        path);
}

/* SQLite would play a log that was left behind into the restored database. */
static bool has_no_database(const struct installation *installation, struct problem *problem)
{
    static const char *const endings[] = {"", "-wal", "-journal"};
    bool is_clear = true;
    for (size_t i = 0; is_clear && i < COUNT_OF(endings); i++) {
        char *path = format_string("%s%s", installation->sqlite_path, endings[i]);
        is_clear = access(path, F_OK) != 0 || in_the_way(path, problem);
        free(path);
    }
    return is_clear;
}

/* The same keys may be there already, from a restore that was cut short. */
static bool place_keys(const struct restoration *restoration, struct problem *problem)
{
    const struct buffer *keys = &restoration->keys;
    char *path = keyring_path(restoration->installation.folder);
    struct buffer there = {0};
    bool placed = access(path, F_OK) != 0
                      ? file_replace(path, buffer_bytes(keys), 0600, problem)
                      : (file_read(path, keys->length, &there, problem) && there.length == keys->length &&
                         memcmp(there.data, keys->data, keys->length) == 0) ||
                            in_the_way(path, problem);
    buffer_free(&there);
    free(path);
    return placed;
}

static bool remove_files(struct restoration *restoration, struct db *db, struct problem *problem)
{
    db_begin_alone(db);
    restoration->files = snapshot_remove_files(&restoration->arena, db);
    return db_commit(db) || problem_set(problem, "cannot read the backup's files: %s", db_trouble_text(db));
}

static bool prepare_database(struct restoration *restoration, const char *path, struct problem *problem)
{
    struct db *db = db_open_sqlite(path, DB_OWNER, problem);
    bool marked = db && remove_files(restoration, db, problem) &&
                  mark_as_restored(db, restoration->made, problem) &&
                  (db_empty_log(db) || problem_set(problem, "cannot write %s", path));
    db_close(db);
    return marked;
}

/* The database takes its name last, so a daemon finds either all of the backup or no games at all. */
static bool unpack(struct restoration *restoration, struct problem *problem)
{
    struct new_file file;
    if (!new_file_begin(&file, restoration->installation.sqlite_path, problem)) return false;
    bool done =
        (backup_unpack(restoration->backup, file.fd, &restoration->keys, &restoration->made, problem) ||
         problem_set(problem, "cannot restore %s: %s", restoration->backup_path, problem->text)) &&
        prepare_database(restoration, file.path, problem) && place_keys(restoration, problem) &&
        own_files_write(&restoration->arena, restoration->installation.folder, restoration->files, problem) &&
        new_file_keep(&file, problem);
    new_file_end(&file);
    return done;
}

static bool restore(struct restoration *restoration, struct problem *problem)
{
    const struct installation *installation = &restoration->installation;
    restoration->backup = open(restoration->backup_path, O_RDONLY | O_CLOEXEC);
    if (restoration->backup < 0)
        return problem_set(problem, "cannot read %s: %s", restoration->backup_path, strerror(errno));
    int lock = installation_become_owner(installation, problem)
                   ? installation_lock(installation, false, problem)
                   : -1;
    bool done = lock >= 0 && has_no_database(installation, problem) && unpack(restoration, problem);
    if (lock >= 0) close(lock);
    close(restoration->backup);
    return done;
}

static void report(const struct restoration *restoration)
{
    char date[64] = "an unknown date";
    struct tm parts;
    if (gmtime_r(&(time_t){restoration->made / SECOND}, &parts))
        strftime(date, sizeof date, "%F %H:%M UTC", &parts);
    printf("Restored the backup of %s into %s.\n"
           "Once started, the bot reads what it has missed, gives each open game fresh dice, and tells its "
           "players.\n",
           date, restoration->installation.folder);
    if (restoration->installation.postgres)
        puts("storage.postgres is set, so now run `chancellor migrate` to copy it into an empty PostgreSQL "
             "database.");
}

enum exit_status cli_restore(int argc, char **argv)
{
    struct restoration restoration = {0};
    const char *config = NULL, *data = NULL;
    const struct flag flags[] = {{"config", &config, NULL}, {"data", &data, NULL}, {0}};
    if (!cli_read_arguments(argc, argv, flags, &restoration.backup_path, 1)) return EXIT_USAGE;
    struct problem problem;
    if (!installation_load(&restoration.installation, config, data, &problem))
        return cli_fail(EXIT_BAD_INPUT, "%s", problem.text);
    bool done = restore(&restoration, &problem);
    if (done) report(&restoration);
    if (restoration.keys.data) sodium_memzero(restoration.keys.data, restoration.keys.length);
    buffer_free(&restoration.keys);
    arena_free(&restoration.arena);
    installation_free(&restoration.installation);
    return done ? EXIT_DONE : cli_fail(EXIT_BAD_INPUT, "%s", problem.text);
}
