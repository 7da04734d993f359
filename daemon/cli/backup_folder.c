#include "daemon/cli/backup_folder.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "common/moment.h"
#include "common/strings.h"
#include "storage/snapshot.h"
#include "storage/tables/host_keys.h"

/* These names sort by age. */
#define DATED_NAME "chancellor-%Y%m%d-%H%M%S.backup"
#define DATED_PATTERN "chancellor-[0-9]*-[0-9]*.backup"

char *backup_dated_path(const char *folder, int64_t now)
{
    char name[64];
    time_t seconds = now / SECOND;
    strftime(name, sizeof name, DATED_NAME, gmtime_r(&seconds, &(struct tm){0}));
    return format_string("%s/%s", folder, name);
}

struct summary {
    const char *first_key; /* which tells one host from another */
    int64_t last_game;
};

/* A file that does not open has no games. */
static struct summary summary_of(struct arena *arena, const char *path)
{
    struct db *db = db_open_snapshot(path, &(struct problem){""});
    if (!db) return (struct summary){0};
    struct host_keys keys = host_keys_find(db);
    struct summary summary = {keys.count ? arena_string(arena, keys.public_keys[0]) : NULL,
                              snapshot_last_game(db)};
    db_close(db);
    return summary;
}

static bool remove_if_superseded(struct arena *arena, const char *path, struct summary newest,
                                 struct problem *problem)
{
    struct summary old = summary_of(arena, path);
    if (old.last_game > (same_text(old.first_key, newest.first_key) ? newest.last_game : 0)) {
        printf(
            "Kept %s, which has games that the new backup lacks. Remove it when you no longer need them.\n",
            path);
        return true;
    }
    return unlink(path) == 0 || problem_set(problem, "cannot remove %s: %s", path, strerror(errno));
}

static int is_dated(const struct dirent *entry)
{
    return fnmatch(DATED_PATTERN, entry->d_name, 0) == 0;
}

bool backups_prune(const char *folder, const char *newest, size_t wanted, struct problem *problem)
{
    struct dirent **entries;
    int count = scandir(folder, &entries, is_dated, alphasort);
    if (count < 0) return problem_set(problem, "cannot read %s: %s", folder, strerror(errno));
    struct arena arena = {0};
    struct summary summary = summary_of(&arena, newest);
    bool ok = true;
    size_t left = (size_t)count;
    for (int i = 0; i < count; i++) {
        const char *path = arena_format(&arena, "%s/%s", folder, entries[i]->d_name);
        free(entries[i]);
        /* By name, since a clock that was once wrong may have left later ones. */
        if (!ok || left <= wanted || same_text(path, newest)) continue;
        ok = remove_if_superseded(&arena, path, summary, problem);
        left--;
    }
    free(entries);
    arena_free(&arena);
    return ok;
}
