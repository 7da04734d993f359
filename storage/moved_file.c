#include "storage/moved_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/arena.h"

#define MOVED "%s.moved"

char *moved_file_path(const char *sqlite_path)
{
    return format_string(MOVED, sqlite_path);
}

/* A missing file is no failure. */
static bool went_well(int status)
{
    return status == 0 || errno == ENOENT;
}

static bool rename_database(const char *sqlite_path, const char *moved, struct problem *problem)
{
    struct arena arena = {0};
    const char *moved_log = arena_format(&arena, "%s-wal", moved);
    bool is_moved = (went_well(rename(sqlite_path, moved)) &&
                     went_well(rename(arena_format(&arena, "%s-wal", sqlite_path), moved_log)) &&
                     went_well(unlink(arena_format(&arena, "%s-shm", sqlite_path)))) ||
                    problem_set(problem, "cannot rename %s to %s: %s", sqlite_path, moved, strerror(errno));
    arena_free(&arena);
    return is_moved;
}

bool moved_file_make(const char *sqlite_path, struct problem *problem)
{
    char *moved = moved_file_path(sqlite_path);
    bool is_moved = rename_database(sqlite_path, moved, problem);
    free(moved);
    return is_moved;
}

bool moved_file_keep(const char *sqlite_path, const char *kept, struct problem *problem)
{
    char *moved = moved_file_path(sqlite_path);
    int fd = open(moved, O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600);
    bool is_marked =
        (fd >= 0 && close(fd) == 0) || problem_set(problem, "cannot make %s: %s", moved, strerror(errno));
    free(moved);
    return is_marked && rename_database(sqlite_path, kept, problem);
}

bool moved_file_empty(const char *sqlite_path, struct problem *problem)
{
    struct arena arena = {0};
    const char *moved = arena_format(&arena, MOVED, sqlite_path);
    /* Root may run this in the daemon's folder, so it follows no link. */
    int fd = open(moved, O_WRONLY | O_TRUNC | O_NOFOLLOW | O_CLOEXEC);
    bool is_empty =
        (went_well(fd < 0 ? -1 : close(fd)) && went_well(unlink(arena_format(&arena, "%s-wal", moved)))) ||
        problem_set(problem, "cannot empty %s: %s", moved, strerror(errno));
    arena_free(&arena);
    return is_empty;
}
