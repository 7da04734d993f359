/* What the operator's subcommands share. */
#pragma once

#include "daemon/engine/installation.h"

/* As installation_load(), with the secrets that systemd would hand to the service: the files in `credentials`
 * beside the configuration, for whoever may read them. */
bool operator_load(struct installation *installation, const char *config, const char *folder,
                   struct problem *problem);

/* Whether the installation has a database, and else how to point at the right one. */
bool operator_finds_database(const struct installation *installation, struct problem *problem);
