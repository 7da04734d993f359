/* A whole database as one SQLite file, for backups and for `doctor`. */
#pragma once

#include "storage/copy.h"

/* Copies one committed moment of `from`, with the schema that it has, into a new file at `path`. A daemon may
 * be using `from`. */
bool snapshot_take(struct db *from, const char *path, struct copy_totals *totals, struct problem *problem);

/* Reads every page of a SQLite database, and compares every index with its table. */
bool snapshot_check(struct db *sqlite, struct problem *problem);

/* The number of the newest game, or 0. */
int64_t snapshot_last_game(struct db *db);
