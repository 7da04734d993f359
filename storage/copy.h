/* A whole database, from SQLite to PostgreSQL or the other way. */
#pragma once

#include "storage/db.h"

struct copy_totals {
    int64_t tables, rows;
};

/* Copies one committed moment of `from` into `to`, which must hold no rows, and then compares the two, value
 * by value. After a failure `to` is as it was. One of the two must be SQLite. */
bool db_copy(struct db *from, struct db *to, struct copy_totals *totals, struct problem *problem);
