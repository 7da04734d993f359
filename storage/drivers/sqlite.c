#include <fcntl.h>
#include <inttypes.h>
#include <sodium.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "storage/driver.h"
#include "storage/drivers/sqlite_gaps.h"
#include "storage/erasure.h"

enum { LOCK_WAIT_MS = 1000 };
enum { LAST_SCHEMA_WITH_STRAYS = 4 }; /* version 0.1.0 did not zero the gaps in its pages */

struct prepared {
    sqlite3_stmt *compiled; /* NULL if the SQL was refused */
    struct column_names *names;
};

struct sqlite_db {
    struct db db;
    sqlite3 *connection;
    struct gap_filter gap_filter;
    bool skips_syncs;
    struct prepared prepared[STATEMENT_SLOTS];
};

static struct sqlite_db *sqlite_of(struct db *db)
{
    return (struct sqlite_db *)db;
}

static enum db_trouble trouble_of(int code)
{
    switch (code) {
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB: return DB_DAMAGED;
    case SQLITE_ERROR:
    case SQLITE_CONSTRAINT:
    case SQLITE_MISMATCH:
    case SQLITE_MISUSE:
    case SQLITE_RANGE:
    case SQLITE_TOOBIG: return DB_REFUSED;
    default: return DB_UNAVAILABLE;
    }
}

static void fail(struct sqlite_db *self)
{
    db_fail(&self->db, trouble_of(sqlite3_errcode(self->connection)), sqlite3_errmsg(self->connection));
}

static struct prepared compile(struct sqlite_db *self, const char *sql, unsigned flags, struct arena *arena)
{
    /* SQLite takes $2 for a name, and would number it by where it first stands. */
    char *numbered = arena_string(&self->db.arena, sql);
    for (char *at = numbered; (at = strchr(at, '$'));)
        *at = '?';
    sqlite3_stmt *compiled = NULL;
    sqlite3_prepare_v3(self->connection, numbered, -1, flags, &compiled, NULL);
    if (!compiled) return (struct prepared){0};
    struct column_names *names = column_names_make(arena, (size_t)sqlite3_column_count(compiled));
    for (size_t i = 0; i < names->count; i++)
        names->items[i] = arena_string(arena, sqlite3_column_name(compiled, (int)i));
    return (struct prepared){compiled, names};
}

static struct prepared prepare(struct sqlite_db *self, const struct statement *statement)
{
    if (statement->slot == NO_STATEMENT_SLOT) return compile(self, statement->sql, 0, &self->db.arena);
    struct prepared *prepared = &self->prepared[statement->slot];
    if (!prepared->compiled)
        *prepared = compile(self, statement->sql, SQLITE_PREPARE_PERSISTENT, &self->db.lasting_arena);
    return *prepared;
}

static int bind(sqlite3_stmt *statement, int index, const struct cell *cell)
{
    switch (cell->type) {
    case CELL_INTEGER: return sqlite3_bind_int64(statement, index, cell->integer);
    case CELL_REAL: return sqlite3_bind_double(statement, index, cell->real);
    case CELL_TEXT: return sqlite3_bind_text(statement, index, cell->text, -1, SQLITE_STATIC);
    case CELL_BYTES:
        if (cell->bytes.length == 0) return sqlite3_bind_zeroblob(statement, index, 0);
        return sqlite3_bind_blob64(statement, index, cell->bytes.data, cell->bytes.length, SQLITE_STATIC);
    case CELL_NULL: break;
    }
    return sqlite3_bind_null(statement, index);
}

/* Into a cell that is zeroed. Returning one would take as long as reading it. */
static void read_cell(struct arena *arena, sqlite3_value *value, struct cell *cell)
{
    int type = sqlite3_value_type(value);
    if (type == SQLITE_INTEGER) {
        cell->type = CELL_INTEGER;
        cell->integer = sqlite3_value_int64(value);
    } else if (type == SQLITE_FLOAT) {
        *cell = as_real(sqlite3_value_double(value));
    } else if (type != SQLITE_NULL) {
        const void *stored = sqlite3_value_blob(value);
        size_t length = (size_t)sqlite3_value_bytes(value);
        void *copy = arena_bytes(arena, stored, length);
        *cell = type == SQLITE_TEXT ? as_text(copy) : as_bytes((struct bytes){copy, length});
    }
}

static void read_row(struct arena *arena, sqlite3_stmt *statement, struct rows *rows)
{
    rows->columns = (size_t)sqlite3_column_count(statement);
    rows->cells = arena_make_room(arena, rows->cells, rows->count, rows->columns * sizeof(struct cell));
    struct cell *row = rows->cells + rows->count++ * rows->columns;
    for (size_t i = 0; i < rows->columns; i++)
        read_cell(arena, sqlite3_column_value(statement, (int)i), &row[i]);
}

static void query(struct db *db, const struct statement *statement, struct rows *rows)
{
    struct sqlite_db *self = sqlite_of(db);
    struct prepared prepared = prepare(self, statement);
    int status = prepared.compiled ? SQLITE_OK : SQLITE_ERROR;
    for (size_t i = 0; i < statement->count && status == SQLITE_OK; i++)
        status = bind(prepared.compiled, (int)i + 1, &statement->parameters[i]);
    if (status == SQLITE_OK)
        while ((status = sqlite3_step(prepared.compiled)) == SQLITE_ROW)
            read_row(&db->arena, prepared.compiled, rows);
    if (status != SQLITE_DONE) fail(self);
    (statement->slot == NO_STATEMENT_SLOT ? sqlite3_finalize : sqlite3_reset)(prepared.compiled);
    rows->names = prepared.names;
    rows->changed = sqlite3_changes64(self->connection);
    rows->inserted = sqlite3_last_insert_rowid(self->connection);
}

static void run_script(struct db *db, const char *sql)
{
    struct sqlite_db *self = sqlite_of(db);
    if (db->trouble == DB_FINE && sqlite3_exec(self->connection, sql, NULL, NULL, NULL) != SQLITE_OK)
        fail(self);
}

static void begin(struct db *db, enum transaction_kind kind)
{
    struct sqlite_db *self = sqlite_of(db);
    bool skips_syncs = kind == TRANSACTION_UNSYNCED;
    /* SQLite would go on writing to a deleted file, and all of that would be lost at exit. */
    int has_moved = false;
    if (kind == TRANSACTION_WRITING)
        sqlite3_file_control(self->connection, "main", SQLITE_FCNTL_HAS_MOVED, &has_moved);
    if (has_moved) db_fail(db, DB_DAMAGED, "its file has been deleted, moved or replaced");
    if (kind != TRANSACTION_READING && skips_syncs != self->skips_syncs) {
        run_script(db, skips_syncs ? "PRAGMA synchronous = NORMAL" : "PRAGMA synchronous = FULL");
        if (db->trouble == DB_FINE) self->skips_syncs = skips_syncs;
    }
    db_query(db, kind == TRANSACTION_READING ? "BEGIN" : "BEGIN IMMEDIATE", NULL, 0);
}

static void roll_back(struct db *db)
{
    sqlite3 *connection = sqlite_of(db)->connection;
    if (!sqlite3_get_autocommit(connection)) sqlite3_exec(connection, "ROLLBACK", NULL, NULL, NULL);
}

static int64_t schema_version(struct db *db)
{
    return only_cell(db_query(db, "PRAGMA user_version", NULL, 0)).integer;
}

static void set_schema_version(struct db *db, int64_t version)
{
    run_script(db, arena_format(&db->arena, "PRAGMA user_version = %" PRId64, version));
}

static int64_t counter(struct db *db, const char *table, const char *column)
{
    (void)column;
    return only_cell(QUERY(db, "SELECT seq FROM sqlite_sequence WHERE name = $1", as_text(table))).integer;
}

static void set_counter(struct db *db, const char *table, const char *column, int64_t number)
{
    (void)column;
    QUERY(db, "DELETE FROM sqlite_sequence WHERE name = $1", as_text(table));
    QUERY(db, "INSERT INTO sqlite_sequence (name, seq) VALUES ($1, $2)", as_text(table), as_integer(number));
}

static bool empty_log(struct db *db)
{
    sqlite3 *connection = sqlite_of(db)->connection;
    /* A backup that is reading keeps the log alive, and games must not wait for it. */
    sqlite3_busy_timeout(connection, 0);
    int status = sqlite3_wal_checkpoint_v2(connection, "main", SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
    sqlite3_busy_timeout(connection, LOCK_WAIT_MS);
    /* Cached pages still have what their gaps held, and would bring it back into the log. */
    sqlite3_db_release_memory(connection);
    return status == SQLITE_OK;
}

static void close_connection(struct db *db)
{
    struct sqlite_db *self = sqlite_of(db);
    for (size_t i = 0; i < STATEMENT_SLOTS; i++)
        sqlite3_finalize(self->prepared[i].compiled);
    /* Closing would otherwise write the log into a file that has been found damaged. */
    if (db->trouble == DB_DAMAGED)
        sqlite3_db_config(self->connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    sqlite3_close(self->connection);
    free(self);
}

static const struct driver sqlite_driver = {
    .query = query,
    .run_script = run_script,
    .begin = begin,
    .roll_back = roll_back,
    .schema_version = schema_version,
    .set_schema_version = set_schema_version,
    .counter = counter,
    .set_counter = set_counter,
    .empty_log = empty_log,
    .close = close_connection,
};

/* The database holds access tokens, and SQLite gives its side files the mode of this one. */
static void create_privately(const char *path)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (fd >= 0) close(fd);
}

static void keep_gaps_zeroed(struct sqlite_db *self)
{
    struct db *db = &self->db;
    int64_t most_pages = only_cell(db_query(db, "PRAGMA max_page_count = " GAPS_MOST_PAGES, NULL, 0)).integer;
    bool has_maps = only_cell(db_query(db, "PRAGMA auto_vacuum", NULL, 0)).integer;
    if (db->trouble == DB_FINE && most_pages == strtoll(GAPS_MOST_PAGES, NULL, 10) && !has_maps)
        gaps_zero_on_write(self->connection, &self->gap_filter);
}

/* A failure is left as the connection's trouble. */
static struct db *connect_to(const char *name, int flags)
{
    struct sqlite_db *self = allocate(1, sizeof *self);
    struct db *db = &self->db;
    /* Another number in each run, so that the jobs that the last one claimed are seen to be abandoned. */
    *db = (struct db){.driver = &sqlite_driver, .claimant = 1 + (int64_t)randombytes_random() * INT32_MAX};
    /* Its statistics put a mutex around every allocation. Only a call before SQLite's first use counts. */
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, false);
    if (flags & SQLITE_OPEN_READWRITE) create_privately(name);
    if (sqlite3_open_v2(name, &self->connection, SQLITE_OPEN_NOMUTEX | flags, NULL) != SQLITE_OK) fail(self);
    sqlite3_busy_timeout(self->connection, LOCK_WAIT_MS);
    run_script(db, "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY; "
                   "PRAGMA secure_delete = ON");
    /* A turn rewrites a page for the sake of a few hundred bytes, so pages are small. The cache holds the
     * pages of a large transaction until its replies' receipts come. */
    run_script(db, "PRAGMA page_size = 2048; PRAGMA cache_size = -2600; PRAGMA wal_autocheckpoint = 4000");
    if (flags & SQLITE_OPEN_READWRITE) keep_gaps_zeroed(self);
    return db;
}

/* Returns the connection, or else closes it and says why. `has_schema` is false if `problem` is already set.
 */
static struct db *finish_opening(struct db *db, bool has_schema, const char *path, struct problem *problem)
{
    if (has_schema && db->trouble == DB_FINE) return db;
    if (db->trouble == DB_DAMAGED)
        problem_set(problem, "it is damaged (%s) and has been left untouched; restore a backup",
                    db->cause.text);
    else if (db->trouble != DB_FINE)
        problem_set(problem, "%s", db->cause.text);
    problem_set(problem, "cannot open the database %s: %s", path, problem->text);
    db_close(db);
    return NULL;
}

struct db *db_open_sqlite(const char *path, enum db_access access, struct problem *problem)
{
    struct db *db = connect_to(path, access == DB_OWNER ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY);
    int64_t found = schema_version(db);
    bool has_schema = db_migrate(db, access, problem);
    if (has_schema && access == DB_OWNER) {
        if (found > 0 && found <= LAST_SCHEMA_WITH_STRAYS) erasure_rebuild_file(db);
        /* Only now, since this writes to the file. */
        run_script(db, "PRAGMA journal_mode = WAL");
        erasure_resume(db);
    }
    return finish_opening(db, has_schema, path, problem);
}

struct db *db_create_snapshot(const char *path, int64_t schema_version, struct problem *problem)
{
    struct db *db = connect_to(path, SQLITE_OPEN_READWRITE);
    /* After a failure the file is thrown away, so it needs no journal on disk. */
    run_script(db, "PRAGMA journal_mode = MEMORY");
    if (db->trouble == DB_FINE) db_migrate_to(db, schema_version);
    return finish_opening(db, true, path, problem);
}

struct db *db_open_snapshot(const char *path, struct problem *problem)
{
    /* `immutable` makes SQLite neither read nor make any file beside it, and can only be given in a URI. */
    struct buffer uri = {0};
    buffer_add_text(&uri, "file:");
    for (const char *at = path; *at; at++)
        buffer_format(&uri, "%%%02X", (unsigned char)*at);
    buffer_add_text(&uri, "?immutable=1");
    struct db *db = connect_to(buffer_text(&uri), SQLITE_OPEN_READONLY | SQLITE_OPEN_URI);
    buffer_free(&uri);
    return finish_opening(db, db_migrate(db, DB_INSPECTOR, problem), path, problem);
}
