#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "daemon/cli/subcommands.h"
#include "daemon/engine/installation.h"
#include "storage/copy.h"
#include "storage/moved_file.h"

static bool copy_to_postgres(const struct installation *installation, struct copy_totals *totals,
                             struct problem *problem)
{
    struct installation before = *installation;
    before.postgres = NULL;
    struct db *from = installation_open_db(&before, DB_OWNER, problem);
    struct keyring *keys = from ? installation_read_keys(&before, from, problem) : NULL;
    struct db *to = keys ? db_open_postgres(installation->postgres, DB_OWNER, problem) : NULL;
    bool is_copied = to && db_copy(from, to, totals, problem);
    db_close(to);
    keyring_close(keys);
    db_close(from);
    return is_copied;
}

static bool move_to_postgres(const struct installation *installation, const char *moved,
                             struct problem *problem)
{
    if (access(installation->sqlite_path, F_OK) != 0)
        return access(moved, F_OK) == 0 ? problem_set(problem, "%s has been moved to PostgreSQL already",
                                                      installation->sqlite_path)
                                        : problem_set(problem, "there is no %s to copy; check storage.data",
                                                      installation->sqlite_path);
    int lock = installation_lock(installation, false, problem);
    if (lock < 0) return false;
    struct copy_totals totals;
    bool is_moved = copy_to_postgres(installation, &totals, problem) &&
                    moved_file_make(installation->sqlite_path, problem);
    close(lock);
    if (is_moved)
        printf("Copied %" PRId64 " rows in %" PRId64 " tables to PostgreSQL, and checked every value.\n"
               "The SQLite file is now %s. Nothing uses it, and the next backup empties it.\n"
               "%s/keys is still needed: give each daemon a copy.\n",
               totals.rows, totals.tables, moved, installation->folder);
    return is_moved;
}

static bool migrate(const struct installation *installation, struct problem *problem)
{
    if (!installation->postgres)
        return problem_set(problem, "first set storage.postgres to the database to copy into");
    char *moved = moved_file_path(installation->sqlite_path);
    bool is_moved =
        installation_become_owner(installation, problem) && move_to_postgres(installation, moved, problem);
    free(moved);
    return is_moved;
}

enum exit_status cli_migrate(int argc, char **argv)
{
    const char *config = NULL;
    const char *folder = NULL;
    const struct flag flags[] = {
        {.name = "config", .value = &config}, {.name = "data", .value = &folder}, {0}};
    if (!cli_read_arguments(argc, argv, flags, NULL, 0)) return EXIT_USAGE;
    struct problem problem;
    struct installation installation;
    if (!installation_load(&installation, config, folder, &problem))
        return cli_fail(EXIT_BAD_INPUT, "%s", problem.text);
    bool is_done = migrate(&installation, &problem);
    installation_free(&installation);
    return is_done ? EXIT_DONE : cli_fail(EXIT_BAD_INPUT, "%s", problem.text);
}
