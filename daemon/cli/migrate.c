#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "daemon/cli/operator.h"
#include "daemon/cli/subcommands.h"
#include "storage/copy.h"

static bool copy(const struct installation *installation, struct problem *problem)
{
    struct db *from = db_open_sqlite(installation->sqlite_path, DB_OWNER, problem);
    struct keyring *keys = from ? installation_read_keys(installation, from, problem) : NULL;
    struct db *to = keys ? db_open_postgres(installation->postgres, DB_OWNER, problem) : NULL;
    struct copy_totals totals;
    bool is_copied = to && db_copy(from, to, &totals, problem);
    if (is_copied)
        printf("Copied %" PRId64 " rows in %" PRId64 " tables to PostgreSQL, and checked every value.\n"
               "%s is no longer used. %s/keys still is: give each daemon a copy.\n",
               totals.rows, totals.tables, installation->sqlite_path, installation->folder);
    db_close(to);
    keyring_close(keys);
    db_close(from);
    return is_copied;
}

static bool migrate(const struct installation *installation, struct problem *problem)
{
    if (!installation->postgres)
        return problem_set(problem, "first set storage.postgres to the database to copy into");
    if (access(installation->sqlite_path, F_OK) != 0)
        return problem_set(problem, "there is no %s to copy; check storage.data", installation->sqlite_path);
    if (!installation_become_owner(installation, problem)) return false;
    int lock = installation_lock(installation, false, problem);
    if (lock < 0) return false;
    bool is_copied = copy(installation, problem);
    close(lock);
    return is_copied;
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
    if (!operator_load(&installation, config, folder, &problem))
        return cli_fail(EXIT_BAD_INPUT, "%s", problem.text);
    bool is_done = migrate(&installation, &problem);
    installation_free(&installation);
    return is_done ? EXIT_DONE : cli_fail(EXIT_BAD_INPUT, "%s", problem.text);
}
