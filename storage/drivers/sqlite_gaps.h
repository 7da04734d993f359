/* Keeps stray copies of rows out of a SQLite file.
 *
 * `secure_delete` overwrites a row that is deleted, but not the copies that were left in the gap in the
 * middle of a page when its rows were rearranged. So that gap is zeroed whenever a page is written to the
 * file. The layout is in section 1.6 of https://www.sqlite.org/fileformat2.html. */
#pragma once

#include <sqlite3.h>

/* Below 2^25 pages, no page that begins with a page number can be taken for a b-tree's. */
#define GAPS_MOST_PAGES "33554431"

/* It must last as long as the connection. */
struct gap_filter {
    sqlite3_io_methods methods;
    const sqlite3_io_methods *inner;
};

/* Only for a file of at most GAPS_MOST_PAGES, and without `auto_vacuum`, whose maps can look like b-trees. */
void gaps_zero_on_write(sqlite3 *connection, struct gap_filter *filter);
