#include "storage/erasure.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "common/log.h"
#include "storage/driver.h"
#include "storage/moved_file.h"

/* A row that outlives a kill, until the erasure is complete. */
#define UNFINISHED "network = 'storage' AND key = 'erasure'"

static void begin_erasure(struct db *db)
{
    db->erasure.is_due = true;
    if (db->is_shared) return;
    db->erasure.needs_rebuild = db->erasure.is_new = true;
}

void erasure_request(struct db *db)
{
    begin_erasure(db);
    if (!db->is_shared)
        db_query(db,
                 "INSERT INTO network_state (network, key, value) VALUES ('storage', 'erasure', X'') "
                 "ON CONFLICT DO NOTHING",
                 NULL, 0);
}

void erasure_resume(struct db *db)
{
    if (db_query(db, "SELECT 1 FROM network_state WHERE " UNFINISHED, NULL, 0).count) begin_erasure(db);
}

void erasure_include_moved_file(struct db *db, const char *sqlite_path)
{
    db->erasure.sqlite_path = arena_string(&db->lasting_arena, sqlite_path);
}

void erasure_include_file(struct db *db, const char *path)
{
    db->erasure.other_path = arena_string(&db->lasting_arena, path);
}

static void notice_replies_sent(struct db *db)
{
    struct erasure *erasure = &db->erasure;
    struct rows waiting =
        QUERY(db, "SELECT 1 FROM outbox WHERE number <= $1 LIMIT 1", as_integer(erasure->last_reply));
    if (waiting.count || db->trouble != DB_FINE) return;
    erasure->last_reply = 0;
    erasure->is_due = true;
}

bool erasure_rebuild_file(struct db *db)
{
    if (db->trouble != DB_FINE) return false;
    /* Otherwise the whole copy would be held in memory. */
    db->driver->run_script(db, "PRAGMA temp_store = FILE; VACUUM");
    bool is_rebuilt = db->trouble == DB_FINE;
    if (!is_rebuilt) log_warning("cannot rebuild the database: %s", db->cause.text);
    db->trouble = DB_FINE;
    db->driver->run_script(db, "PRAGMA temp_store = MEMORY");
    return is_rebuilt;
}

void erasure_continue(struct db *db)
{
    struct erasure *erasure = &db->erasure;
    if (erasure->is_new) {
        /* Only now, so that the answer to `forget` is among them. */
        erasure->last_reply = only_cell(db_query(db, "SELECT max(number) FROM outbox", NULL, 0)).integer;
        erasure->is_new = db->trouble != DB_FINE;
    }
    if (erasure->last_reply) notice_replies_sent(db);
    if (erasure->is_due) {
        struct problem problem;
        if (erasure->other_path && unlink(erasure->other_path) != 0 && errno != ENOENT)
            log_error("cannot delete %s after `forget`: %s", erasure->other_path, strerror(errno));
        if (erasure->sqlite_path && !moved_file_empty(erasure->sqlite_path, &problem))
            log_error("%s; it holds data that a player has asked to have forgotten", problem.text);
        erasure->is_due = !db_empty_log(db);
    }
    /* The commit stands, whatever became of these. */
    db->trouble = DB_FINE;
}

void erasure_finish(struct db *db)
{
    if (!db->erasure.needs_rebuild || !erasure_rebuild_file(db)) return;
    if (db_empty_log(db) && !db->erasure.is_new && !db->erasure.last_reply)
        db_query(db, "DELETE FROM network_state WHERE " UNFINISHED, NULL, 0);
}
