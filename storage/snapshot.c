#include "storage/snapshot.h"

#include <string.h>

#include "common/strings.h"
#include "storage/query.h"

static bool add_files(struct db *sqlite, struct carried_files files, struct problem *problem)
{
    if (files.count == 0) return true;
    db_begin_alone(sqlite);
    db_query(sqlite,
             "CREATE TABLE " CARRIED_FILES " (folder TEXT NOT NULL, name TEXT NOT NULL, contents BLOB)", NULL,
             0);
    for (const struct carried_file *file = files.items; file < files.items + files.count; file++)
        QUERY(sqlite, "INSERT INTO " CARRIED_FILES " VALUES ($1, $2, $3)", as_text(file->folder),
              as_text(file->name), as_bytes(file->contents));
    return db_commit(sqlite) ||
           problem_set(problem, "the files were not copied: %s", db_trouble_text(sqlite));
}

struct carried_files snapshot_remove_files(struct arena *arena, struct db *sqlite)
{
    if (QUERY(sqlite, "SELECT 1 FROM sqlite_master WHERE name = $1", as_text(CARRIED_FILES)).count == 0)
        return (struct carried_files){0};
    struct rows rows = db_query(sqlite, "SELECT folder, name, contents FROM " CARRIED_FILES, NULL, 0);
    struct carried_files files = {arena_allocate(arena, rows.count, sizeof *files.items), rows.count};
    for (size_t i = 0; i < rows.count; i++) {
        struct row row = row_of(rows, i);
        struct bytes contents = row_bytes(row, "contents");
        if (contents.length) contents.data = arena_bytes(arena, contents.data, contents.length);
        files.items[i] = (struct carried_file){arena_string(arena, row_text(row, "folder")),
                                               arena_string(arena, row_text(row, "name")), contents};
    }
    db_query(sqlite, "DROP TABLE " CARRIED_FILES, NULL, 0);
    return files;
}

bool snapshot_take(struct db *from, const char *path, struct carried_files files, struct copy_totals *totals,
                   struct problem *problem)
{
    struct db *to = db_create_snapshot(path, db_schema_version(from), problem);
    bool is_copied = to && db_copy(from, to, totals, problem) && add_files(to, files, problem);
    db_close(to);
    return is_copied;
}

bool snapshot_check(struct db *sqlite, struct problem *problem)
{
    const char *answer = only_cell(db_query(sqlite, "PRAGMA integrity_check(1)", NULL, 0)).text;
    if (same_text(answer, "ok")) return true;
    if (!answer) answer = db_trouble_text(sqlite);
    const char *last_line = strrchr(answer, '\n');
    return problem_set(problem, "the database is damaged (%s)", last_line ? last_line + 1 : answer);
}

int64_t snapshot_last_game(struct db *db)
{
    return only_cell(db_query(db, "SELECT max(number) FROM game", NULL, 0)).integer;
}
