#include "daemon/cli/operator.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool operator_load(struct installation *installation, const char *config, const char *folder,
                   struct problem *problem)
{
    if (!installation_load(installation, config, folder, problem)) return false;
    if (!installation->config_path || getenv("CREDENTIALS_DIRECTORY")) return true;
    char *path = copy_string(installation->config_path);
    char *credentials = format_string("%s/credentials", dirname(path));
    bool has_credentials =
        access(credentials, X_OK) == 0 && setenv("CREDENTIALS_DIRECTORY", credentials, 1) == 0;
    free(credentials);
    free(path);
    if (!has_credentials) return true;
    installation_free(installation);
    return installation_load(installation, config, folder, problem);
}

bool operator_finds_database(const struct installation *installation, struct problem *problem)
{
    if (installation->postgres || access(installation->sqlite_path, F_OK) == 0) return true;
    return problem_set(
        problem,
        "cannot find the database %s: %s. Name the daemon's configuration with --config or its folder "
        "with --data, and for a service use sudo",
        installation->sqlite_path, strerror(errno));
}
