#include "storage/copy.h"

#include <sodium.h>
#include <string.h>

#include "common/strings.h"
#include "storage/driver.h"

enum { VALUES_AT_ONCE = 2000 };

/* A table as it is copied: the columns of its primary key first. */
struct table_layout {
    const char *name;
    const char *columns, *keys, *first_key;
    size_t column_count, key_count;
    bool has_counter;
};

struct table_layouts {
    struct table_layout *items;
    size_t count;
};

static void describe_columns(struct arena *arena, struct db *sqlite, struct table_layout *table)
{
    struct rows rows = QUERY(sqlite, "SELECT name, pk FROM pragma_table_info($1) ORDER BY pk = 0, pk, cid",
                             as_text(table->name));
    struct buffer columns = {.arena = arena};
    for (size_t i = 0; i < rows.count; i++) {
        buffer_format(&columns, "%s\"%s\"", i ? ", " : "", row_text(row_of(rows, i), "name"));
        if (!row_integer(row_of(rows, i), "pk")) continue;
        table->keys = arena_string(arena, buffer_text(&columns));
        table->key_count++;
    }
    if (!table->key_count) db_refuse(sqlite, "the table %s has no primary key", table->name);
    table->first_key = arena_string(arena, only_cell(rows).text);
    table->columns = buffer_text(&columns);
    table->column_count = rows.count;
}

/* In the order in which they were made, so each refers only to those before it. */
static struct table_layouts describe_tables(struct arena *arena, struct db *sqlite)
{
    struct rows rows = db_query(sqlite,
                                "SELECT name, instr(sql, 'AUTOINCREMENT') AS has_counter FROM sqlite_master "
                                "WHERE type = 'table' AND name NOT LIKE 'sqlite%' "
                                "AND name <> '" CARRIED_FILES "' ORDER BY rowid",
                                NULL, 0);
    struct table_layouts tables = {arena_allocate(arena, rows.count, sizeof *tables.items), rows.count};
    for (size_t i = 0; i < rows.count; i++) {
        tables.items[i].name = arena_string(arena, row_text(row_of(rows, i), "name"));
        tables.items[i].has_counter = row_integer(row_of(rows, i), "has_counter");
        describe_columns(arena, sqlite, &tables.items[i]);
    }
    return tables;
}

static void add_parameters(const struct db *db, struct buffer *sql, size_t first, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        buffer_add_text(sql, i ? ", " : "(");
        /* SQLite takes quadratic time over parameters that are numbered. */
        if (db->is_shared)
            buffer_format(sql, "$%zu", first + i + 1);
        else
            buffer_add_char(sql, '?');
    }
    buffer_add_char(sql, ')');
}

/* The rows that follow the last of `before`, or the first if that has none. */
static struct rows read_page(struct db *db, const struct table_layout *table, struct rows before)
{
    struct buffer sql = {.arena = &db->arena};
    buffer_format(&sql, "SELECT %s FROM \"%s\"", table->columns, table->name);
    if (before.count) {
        buffer_format(&sql, " WHERE (%s) > ", table->keys);
        add_parameters(db, &sql, 0, table->key_count);
    }
    buffer_format(&sql, " ORDER BY %s LIMIT %zu", table->keys, VALUES_AT_ONCE / table->column_count);
    return db_query_once(db, buffer_text(&sql), before.count ? row_of(before, before.count - 1).cells : NULL,
                         before.count ? table->key_count : 0);
}

static void write_page(struct db *db, const struct table_layout *table, struct rows page)
{
    if (page.count == 0) return;
    struct buffer sql = {.arena = &db->arena};
    buffer_format(&sql, "INSERT INTO \"%s\" (%s) VALUES ", table->name, table->columns);
    for (size_t i = 0; i < page.count; i++) {
        if (i) buffer_add_text(&sql, ", ");
        add_parameters(db, &sql, i * page.columns, page.columns);
    }
    db_query_once(db, buffer_text(&sql), page.cells, page.count * page.columns);
}

static bool same_cell(const struct cell *a, const struct cell *b)
{
    return a->type == b->type && a->integer == b->integer && a->real == b->real &&
           same_text(a->text, b->text) && a->bytes.length == b->bytes.length &&
           (!a->bytes.length || memcmp(a->bytes.data, b->bytes.data, a->bytes.length) == 0);
}

static void compare_page(struct db *db, const struct table_layout *table, struct rows before,
                         struct rows page)
{
    struct rows copy = read_page(db, table, before);
    bool is_same = copy.count == page.count;
    for (size_t i = 0; is_same && i < page.count * page.columns; i++)
        is_same = same_cell(&page.cells[i], &copy.cells[i]);
    if (!is_same) db_refuse(db, "the copy of the table %s differs from the original", table->name);
}

static void add_to_checksum(struct copy_totals *totals, struct cell cell)
{
    /* Each value is hashed with the checksum so far as the key. It guards against accidents only. */
    uint64_t key[2] = {totals->checksum, cell.type};
    struct bytes bytes = cell.type == CELL_TEXT ? bytes_of_text(cell.text)
                         : cell.bytes.length    ? cell.bytes
                         : cell.type == CELL_REAL
                             ? (struct bytes){(const uint8_t *)&cell.real, sizeof cell.real}
                             : (struct bytes){(const uint8_t *)&cell.integer, sizeof cell.integer};
    crypto_shorthash((uint8_t *)&totals->checksum, bytes.data, bytes.length, (const uint8_t *)key);
}

/* Reads the table into `totals` and, unless `to` is NULL, copies it there. */
static void read_table(struct db *from, struct db *to, const struct table_layout *table,
                       struct copy_totals *totals)
{
    struct rows before = {0};
    do {
        struct arena previous_page = from->arena;
        from->arena = (struct arena){0};
        struct rows page = read_page(from, table, before);
        if (to && from->trouble == DB_FINE) {
            write_page(to, table, page);
            compare_page(to, table, before, page);
            arena_free(&to->arena);
        }
        arena_free(&previous_page);
        for (size_t i = 0; i < page.count * page.columns; i++)
            add_to_checksum(totals, page.cells[i]);
        totals->rows += (int64_t)page.count;
        before = page;
    } while (before.count && (!to || to->trouble == DB_FINE));

    int64_t number = table->has_counter ? from->driver->counter(from, table->name, table->first_key) : 0;
    if (to && number) to->driver->set_counter(to, table->name, table->first_key, number);
    add_to_checksum(totals, as_integer(number));
    totals->tables++;
}

static void copy_tables(struct db *from, struct db *to, struct table_layouts tables,
                        struct copy_totals *totals)
{
    const struct table_layout *end = tables.items + tables.count;
    for (const struct table_layout *table = tables.items; table < end; table++)
        if (read_page(to, table, (struct rows){0}).count)
            db_refuse(to, "it is in use already, since its table %s holds rows; make an empty database",
                      table->name);
    for (const struct table_layout *table = tables.items; table < end; table++)
        read_table(from, to, table, totals);
}

bool db_copy(struct db *from, struct db *to, struct copy_totals *totals, struct problem *problem)
{
    struct arena arena = {0};
    db_begin_reading(from);
    db_begin_alone(to);
    if (db_schema_version(from) != db_schema_version(to) && from->trouble == DB_FINE)
        db_refuse(to, "the original's schema has just been upgraded; try again");
    struct table_layouts tables = describe_tables(&arena, to->is_shared ? from : to);
    *totals = (struct copy_totals){0};
    if (tables.count && from->trouble == DB_FINE) copy_tables(from, to, tables, totals);
    arena_free(&arena);
    if (!db_commit(from)) db_refuse(to, "the original could not be read: %s", db_trouble_text(from));
    return db_commit(to) || problem_set(problem, "nothing was copied to %s: %s",
                                        to->is_shared ? "PostgreSQL" : "SQLite", db_trouble_text(to));
}

struct copy_totals db_read_totals(struct db *sqlite)
{
    struct arena arena = {0};
    struct table_layouts tables = describe_tables(&arena, sqlite);
    struct copy_totals totals = {0};
    for (size_t i = 0; i < tables.count; i++)
        read_table(sqlite, NULL, &tables.items[i], &totals);
    arena_free(&arena);
    return totals;
}
