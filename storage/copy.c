#include "storage/copy.h"

#include <string.h>

#include "common/strings.h"
#include "storage/driver.h"

enum { VALUES_AT_ONCE = 2000 };

/* A table as it is copied: the columns of its primary key first. */
struct layout {
    const char *name;
    const char *columns, *keys, *first_key;
    size_t column_count, key_count;
    bool has_counter;
};

struct layouts {
    struct layout *items;
    size_t count;
};

static void describe_columns(struct arena *arena, struct db *sqlite, struct layout *table)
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

/* In the order of their making, in which each refers only to those before it. */
static struct layouts describe_tables(struct arena *arena, struct db *sqlite)
{
    struct rows rows = db_query(sqlite,
                                "SELECT name, instr(sql, 'AUTOINCREMENT') AS has_counter FROM sqlite_master "
                                "WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY rowid",
                                NULL, 0);
    struct layouts tables = {arena_allocate(arena, rows.count, sizeof *tables.items), rows.count};
    for (size_t i = 0; i < rows.count; i++) {
        tables.items[i].name = arena_string(arena, row_text(row_of(rows, i), "name"));
        tables.items[i].has_counter = row_integer(row_of(rows, i), "has_counter");
        describe_columns(arena, sqlite, &tables.items[i]);
    }
    return tables;
}

static void add_parameters(struct buffer *sql, size_t first, size_t count)
{
    for (size_t i = 0; i < count; i++)
        buffer_format(sql, "%s$%zu", i ? ", " : "(", first + i + 1);
    buffer_add_char(sql, ')');
}

/* The rows that follow the last of `before`, or the first if that has none. */
static struct rows read_page(struct db *db, const struct layout *table, struct rows before)
{
    struct buffer sql = {.arena = &db->arena};
    buffer_format(&sql, "SELECT %s FROM \"%s\"", table->columns, table->name);
    if (before.count) {
        buffer_format(&sql, " WHERE (%s) > ", table->keys);
        add_parameters(&sql, 0, table->key_count);
    }
    buffer_format(&sql, " ORDER BY %s LIMIT %zu", table->keys, VALUES_AT_ONCE / table->column_count);
    return db_query_once(db, buffer_text(&sql), before.count ? row_of(before, before.count - 1).cells : NULL,
                         before.count ? table->key_count : 0);
}

static void write_page(struct db *db, const struct layout *table, struct rows before, struct rows page)
{
    (void)before;
    if (page.count == 0) return;
    struct buffer sql = {.arena = &db->arena};
    buffer_format(&sql, "INSERT INTO \"%s\" (%s) VALUES ", table->name, table->columns);
    for (size_t i = 0; i < page.count; i++) {
        if (i) buffer_add_text(&sql, ", ");
        add_parameters(&sql, i * page.columns, page.columns);
    }
    db_query_once(db, buffer_text(&sql), page.cells, page.count * page.columns);
}

static bool same_cell(const struct cell *a, const struct cell *b)
{
    return a->type == b->type && a->integer == b->integer && a->real == b->real &&
           same_text(a->text, b->text) && a->bytes.length == b->bytes.length &&
           (!a->bytes.length || memcmp(a->bytes.data, b->bytes.data, a->bytes.length) == 0);
}

static void compare_page(struct db *db, const struct layout *table, struct rows before, struct rows page)
{
    struct rows copy = read_page(db, table, before);
    bool is_same = copy.count == page.count;
    for (size_t i = 0; is_same && i < page.count * page.columns; i++)
        is_same = same_cell(&page.cells[i], &copy.cells[i]);
    if (!is_same) db_refuse(db, "the copy of the table %s differs from the original", table->name);
}

typedef void page_visitor(struct db *to, const struct layout *table, struct rows before, struct rows page);

/* The last page is empty. Returns how many rows there were. */
static int64_t visit_pages(struct db *from, struct db *to, const struct layout *table, page_visitor *visit)
{
    int64_t total = 0;
    struct rows before = {0};
    do {
        struct arena spent = from->arena;
        from->arena = (struct arena){0};
        struct rows page = read_page(from, table, before);
        if (from->trouble == DB_FINE) visit(to, table, before, page);
        arena_free(&spent);
        arena_free(&to->arena);
        total += (int64_t)page.count;
        before = page;
    } while (before.count && to->trouble == DB_FINE);
    return total;
}

static void copy_tables(struct db *from, struct db *to, struct layouts tables, struct copy_totals *totals)
{
    const struct layout *end = tables.items + tables.count;
    for (const struct layout *table = tables.items; table < end; table++)
        if (read_page(to, table, (struct rows){0}).count)
            db_refuse(to, "it is in use already, since its table %s holds rows; make an empty database",
                      table->name);
    for (const struct layout *table = tables.items; table < end; table++) {
        totals->rows += visit_pages(from, to, table, write_page);
        visit_pages(from, to, table, compare_page);
        int64_t number = table->has_counter ? from->driver->counter(from, table->name, table->first_key) : 0;
        if (number) to->driver->set_counter(to, table->name, table->first_key, number);
    }
}

bool db_copy(struct db *from, struct db *to, struct copy_totals *totals, struct problem *problem)
{
    struct arena arena = {0};
    db_begin_reading(from);
    db_begin_alone(to);
    struct layouts tables = describe_tables(&arena, from->is_shared ? to : from);
    *totals = (struct copy_totals){.tables = (int64_t)tables.count};
    if (tables.count && from->trouble == DB_FINE) copy_tables(from, to, tables, totals);
    arena_free(&arena);
    bool was_read = db_commit(from);
    if (!was_read) db_refuse(to, "the original could not be read: %s", db_trouble_text(from));
    return db_commit(to) || problem_set(problem, "nothing was copied to %s: %s",
                                        to->is_shared ? "PostgreSQL" : "SQLite", db_trouble_text(to));
}
