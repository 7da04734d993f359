#include "daemon/cli/operator.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

bool operator_finds_database(const struct installation *installation, struct problem *problem)
{
    /* If it has run, installation_open_db() explains the loss. */
    if (installation->postgres || installation_has_run(installation) ||
        access(installation->sqlite_path, F_OK) == 0)
        return true;
    return problem_set(
        problem,
        "cannot find the database %s: %s. Name the daemon's configuration with --config or its folder "
        "with --data, and for a service use sudo",
        installation->sqlite_path, strerror(errno));
}

bool operator_checks_keys(const struct installation *installation, struct db *db, struct problem *problem)
{
    struct keyring *keys = installation_read_keys(installation, db, problem);
    bool fit = keys != NULL;
    keyring_close(keys);
    return fit;
}
