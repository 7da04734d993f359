#include <stdlib.h>
#include <string.h>

#include "common/log.h"
#include "storage/driver.h"
#include "storage/erasure.h"

void db_close(struct db *db)
{
    if (!db) return;
    erasure_finish(db);
    if (db->free_fields) db->free_fields(db);
    arena_free(&db->arena);
    arena_free(&db->lasting_arena);
    db->driver->close(db);
}

struct arena *db_arena(struct db *db)
{
    return &db->arena;
}

void db_watch(struct db *db, const struct db_watcher *watcher)
{
    db->watcher = *watcher;
}

void db_note_change(struct db *db, struct db_change change)
{
    if (db->watcher.changed) db->watcher.changed(db->watcher.context, change);
}

enum db_trouble db_trouble(const struct db *db)
{
    return db->trouble;
}

const char *db_trouble_text(const struct db *db)
{
    return db->cause.text;
}

void db_fail(struct db *db, enum db_trouble trouble, const char *cause)
{
    /* The first failure is the cause; the others follow from it. */
    if (db->trouble != DB_FINE) return;
    db->trouble = trouble;
    problem_set(&db->cause, "%s", cause);
}

void db_refuse(struct db *db, const char *format, ...)
{
    struct buffer cause = {.arena = &db->arena};
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&cause, format, arguments);
    va_end(arguments);
    db_fail(db, DB_REFUSED, buffer_text(&cause));
}

static struct rows run(struct db *db, const struct statement *statement)
{
    struct rows rows = {0};
    if (db->trouble == DB_FINE) db->driver->query(db, statement, &rows);
    return db->trouble == DB_FINE ? rows : (struct rows){0};
}

/* Finds a constant statement's slot by its address, or gives it a free one if any is left. */
static size_t statement_slot(struct db *db, const char *sql)
{
    for (size_t tried = 0; tried < STATEMENT_SLOTS; tried++) {
        size_t slot = ((uintptr_t)sql + tried) % STATEMENT_SLOTS;
        if (!db->statements[slot]) db->statements[slot] = sql;
        if (db->statements[slot] == sql) return slot;
    }
    return NO_STATEMENT_SLOT;
}

struct rows db_query(struct db *db, const char *sql, const struct cell *parameters, size_t count)
{
    return run(db, &(struct statement){sql, statement_slot(db, sql), parameters, count});
}

struct rows db_query_once(struct db *db, const char *sql, const struct cell *parameters, size_t count)
{
    return run(db, &(struct statement){sql, NO_STATEMENT_SLOT, parameters, count});
}

struct column_names *column_names_make(struct arena *arena, size_t count)
{
    struct column_names *names = arena_allocate(arena, 1, sizeof *names + count * sizeof *names->items);
    names->count = count;
    return names;
}

struct cell row_cell(struct row row, const char *column)
{
    struct column_names *names = row.names;
    for (size_t tried = 0; tried < names->count; tried++) {
        size_t at = names->next;
        names->next = at + 1 < names->count ? at + 1 : 0;
        if (*names->items[at] == *column && strcmp(names->items[at], column) == 0) return row.cells[at];
    }
    log_error("a query has no column named %s", column);
    abort();
}

static void begin(struct db *db, enum transaction_kind kind)
{
    db->trouble = DB_FINE;
    db->part++;
    db->is_optimistic = false;
    db->is_writing = kind != TRANSACTION_READING;
    if (db->is_writing) db->has_conflicted = false;
    db->driver->begin(db, kind);
}

void db_begin(struct db *db)
{
    begin(db, db->has_conflicted ? TRANSACTION_ALONE : TRANSACTION_WRITING);
}

void db_begin_optimistic(struct db *db, bool skips_fsync)
{
    bool is_first_try = !db->has_conflicted;
    begin(db, !is_first_try ? TRANSACTION_ALONE : skips_fsync ? TRANSACTION_UNSYNCED : TRANSACTION_WRITING);
    db->is_optimistic = is_first_try;
}

void db_begin_alone(struct db *db)
{
    begin(db, TRANSACTION_ALONE);
}

void db_begin_reading(struct db *db)
{
    begin(db, TRANSACTION_READING);
}

bool db_commit(struct db *db)
{
    db->part++;
    db_query(db, "COMMIT", NULL, 0);
    if (db->trouble == DB_FINE) {
        if (db->is_writing) erasure_continue(db);
        return true;
    }
    db->has_conflicted |= db->trouble == DB_CONFLICT;
    db->driver->roll_back(db);
    return false;
}

bool db_empty_log(struct db *db)
{
    return !db->driver->empty_log || db->driver->empty_log(db);
}

void db_begin_part(struct db *db)
{
    db->part++;
    if (!db->is_optimistic) db_query(db, "SAVEPOINT part", NULL, 0);
}

bool db_end_part(struct db *db)
{
    bool refused = db->trouble == DB_REFUSED;
    db->part++;
    if (db->is_optimistic) {
        if (refused) db->trouble = DB_CONFLICT;
        return true;
    }
    if (refused) {
        db->trouble = DB_FINE;
        db_query(db, "ROLLBACK TO SAVEPOINT part", NULL, 0);
    }
    db_query(db, "RELEASE SAVEPOINT part", NULL, 0);
    /* With its savepoint lost, the transaction can only be tried again as a whole. */
    if (db->trouble == DB_REFUSED) db->trouble = DB_UNAVAILABLE;
    return !refused;
}
