/* A SQLite database as a whole file, whatever its schema. Neither call changes it, and a daemon may be using
 * it. */
#pragma once

#include "common/problem.h"

/* Copies one committed moment into `copy`, which is an empty file. */
bool snapshot_take(const char *path, const char *copy, struct problem *problem);

/* Reads every page, and compares every index with its table. */
bool snapshot_check(const char *path, struct problem *problem);
