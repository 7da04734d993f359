/* A folder of backups that are named by their dates. */
#pragma once

#include <stdint.h>

#include "common/problem.h"

/* The caller frees it. */
NEVER_NULL char *backup_dated_path(const char *folder, int64_t now);

/* Removes the oldest until `wanted` are left. It spares `newest`, which is a path in the folder, and any
 * backup that has games which that one lacks. */
bool backups_prune(const char *folder, const char *newest, size_t wanted, struct problem *problem);
