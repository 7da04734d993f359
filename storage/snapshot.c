#include "storage/snapshot.h"

#include <string.h>

#include "common/strings.h"
#include "storage/query.h"

bool snapshot_take(struct db *from, const char *path, struct copy_totals *totals, struct problem *problem)
{
    struct db *to = db_create_snapshot(path, db_schema_version(from), problem);
    bool is_copied = to && db_copy(from, to, totals, problem);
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
