#include "storage/snapshot.h"

#include <sqlite3.h>
#include <string.h>

#include "common/strings.h"

enum { LOCK_WAIT_MS = 30000 };

/* Runs a statement that gives no rows, or the one word "ok", when all is well. */
static bool ask(const char *path, const char *sql, const char *parameter, struct problem *problem)
{
    sqlite3 *connection = NULL;
    sqlite3_stmt *statement = NULL;
    int status = sqlite3_open_v2(path, &connection, SQLITE_OPEN_READONLY, NULL);
    if (status == SQLITE_OK) status = sqlite3_busy_timeout(connection, LOCK_WAIT_MS);
    if (status == SQLITE_OK) status = sqlite3_prepare_v2(connection, sql, -1, &statement, NULL);
    if (status == SQLITE_OK && parameter)
        status = sqlite3_bind_text(statement, 1, parameter, -1, SQLITE_STATIC);
    if (status == SQLITE_OK) status = sqlite3_step(statement);

    const char *answer = status == SQLITE_ROW ? (const char *)sqlite3_column_text(statement, 0) : NULL;
    bool is_well = status == SQLITE_DONE || same_text(answer, "ok");
    const char *last_line = answer ? strrchr(answer, '\n') : NULL;
    if (!is_well)
        problem_set(problem, "%s", last_line ? last_line + 1 : answer ? answer : sqlite3_errmsg(connection));
    sqlite3_finalize(statement);
    sqlite3_close(connection);
    return is_well;
}

bool snapshot_take(const char *path, const char *copy, struct problem *problem)
{
    if (ask(path, "VACUUM INTO ?1", copy, problem)) return true;
    /* SQLite blames the copy even when it is the original's schema that cannot be read. */
    ask(path, "SELECT 1 FROM sqlite_master WHERE 0", NULL, problem);
    return problem_set(problem, "cannot copy the database %s: %s", path, problem->text);
}

bool snapshot_check(const char *path, struct problem *problem)
{
    return ask(path, "PRAGMA integrity_check(1)", NULL, problem) ||
           problem_set(problem, "the database is damaged (%s)", problem->text);
}
