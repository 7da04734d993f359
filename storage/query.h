/* Queries, for storage/ alone. SQL is written once for SQLite and PostgreSQL, with $1, $2... for parameters.
 */
#pragma once

#include "common/buffer.h"
#include "storage/db.h"

enum cell_type { CELL_NULL, CELL_INTEGER, CELL_REAL, CELL_TEXT, CELL_BYTES };

/* The members that do not fit its type are zero, so NULL reads as 0, a NULL string or no bytes. */
struct cell {
    enum cell_type type;
    int64_t integer;
    double real;
    const char *text;
    struct bytes bytes;
};

struct column_names {
    size_t count;
    size_t next; /* where a search starts: columns are mostly read in the order of the SELECT */
    const char *items[];
};

struct rows {
    struct cell *cells;
    struct column_names *names;
    size_t count;
    size_t columns;
    int64_t changed;  /* by an INSERT, UPDATE or DELETE */
    int64_t inserted; /* SQLite's last row number */
};

/* `sql` must be a string constant: statements are prepared once and found again by its address. */
struct rows db_query(struct db *db, const char *sql, const struct cell *parameters, size_t count);

/* Ends a SELECT: it locks the rows that it finds, and passes over those that another daemon has locked. */
#define SKIP_LOCKED " /* skip locked */"

/* Ends an INSERT whose `number` is read with inserted_number(). For RETURNING, SQLite would build a table. */
#define RETURNING_NUMBER " /* returning number */"

/* Each parameter is made with one of the as_ functions below. */
#define QUERY(db, sql, ...)                                                                                  \
    db_query(db, sql, (const struct cell[]){__VA_ARGS__},                                                    \
             sizeof((const struct cell[]){__VA_ARGS__}) / sizeof(struct cell))

static inline struct cell as_integer(int64_t value)
{
    return (struct cell){.type = CELL_INTEGER, .integer = value};
}

static inline struct cell as_real(double value)
{
    return (struct cell){.type = CELL_REAL, .real = value};
}

/* NULL is SQL's NULL. */
static inline struct cell as_text(const char *value)
{
    return (struct cell){.type = value ? CELL_TEXT : CELL_NULL, .text = value};
}

static inline struct cell as_bytes(struct bytes value)
{
    return (struct cell){.type = CELL_BYTES, .bytes = value};
}

struct row {
    const struct cell *cells;
    struct column_names *names;
};

static inline struct row row_of(struct rows rows, size_t index)
{
    return (struct row){rows.cells + index * rows.columns, rows.names};
}

/* Aborts unless the query has such a column. Give a computed column a name with AS. */
struct cell row_cell(struct row row, const char *column);

static inline int64_t row_integer(struct row row, const char *column)
{
    return row_cell(row, column).integer;
}

static inline double row_real(struct row row, const char *column)
{
    return row_cell(row, column).real;
}

static inline const char *row_text(struct row row, const char *column)
{
    return row_cell(row, column).text;
}

static inline struct bytes row_bytes(struct row row, const char *column)
{
    return row_cell(row, column).bytes;
}

static inline int64_t inserted_number(struct rows rows)
{
    return rows.count ? rows.cells[0].integer : rows.inserted;
}

/* For a query of one value: that value, or a NULL one if there is no row. */
static inline struct cell only_cell(struct rows rows)
{
    return rows.count ? rows.cells[0] : (struct cell){0};
}
