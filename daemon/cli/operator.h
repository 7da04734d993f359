/* What the operator's subcommands share. */
#pragma once

#include "daemon/engine/installation.h"

/* Whether the installation has a database, and else how to point at the right one. */
bool operator_finds_database(const struct installation *installation, struct problem *problem);

/* Whether the data folder's keys are those that the database's games were played under. */
bool operator_checks_keys(const struct installation *installation, struct db *db, struct problem *problem);
