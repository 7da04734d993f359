/* Copies a whole database into another, of either kind. */
#pragma once

#include "storage/db.h"

/* A snapshot's table of files (snapshot.h), which is neither copied nor counted. */
#define CARRIED_FILES "carried_file"

struct copy_totals {
    int64_t tables, rows;
    uint64_t checksum; /* of every value and AUTOINCREMENT counter */
};

/* Copies one committed moment of `from` into `to`, which must hold no rows, and then compares the two, value
 * by value. After a failure `to` is as it was. One of the two must be SQLite, and both must have the same
 * schema. */
bool db_copy(struct db *from, struct db *to, struct copy_totals *totals, struct problem *problem);

/* Reads all of a SQLite database, and gives the totals that a copy of it would have. */
struct copy_totals db_read_totals(struct db *sqlite);
