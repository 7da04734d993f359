/* A whole database as one SQLite file, for backups and for `doctor`. */
#pragma once

#include "common/buffer.h"
#include "storage/copy.h"

/* A file that travels with a snapshot, in a table that is no part of the schema. */
struct carried_file {
    const char *folder, *name;
    struct bytes contents;
};

struct carried_files {
    struct carried_file *items;
    size_t count;
};

/* Copies one committed moment of `from`, with the schema that it has, into a new file at `path`. A daemon may
 * be using `from`. */
bool snapshot_take(struct db *from, const char *path, struct carried_files files, struct copy_totals *totals,
                   struct problem *problem);

/* Takes the files out of a snapshot that is to become a database. A failure shows in db_commit(). */
struct carried_files snapshot_remove_files(struct arena *arena, struct db *sqlite);

/* Reads every page of a SQLite database, and compares every index with its table. */
bool snapshot_check(struct db *sqlite, struct problem *problem);

/* The number of the newest game, or 0. */
int64_t snapshot_last_game(struct db *db);
