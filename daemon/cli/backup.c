#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "common/files.h"
#include "common/moment.h"
#include "common/strings.h"
#include "daemon/cli/backup_file.h"
#include "daemon/cli/operator.h"
#include "daemon/cli/subcommands.h"
#include "storage/copy.h"
#include "storage/snapshot.h"

enum { LARGEST_KEYS = 1 << 20, MOST_KEPT = 100000 };

/* In a folder, backups are named so that they sort by age. */
#define DATED_NAME "chancellor-%Y%m%d-%H%M%S.backup"
#define DATED_PATTERN "chancellor-[0-9]*-[0-9]*.backup"

static char *dated_path(const char *folder, int64_t now)
{
    char name[64];
    time_t seconds = now / SECOND;
    strftime(name, sizeof name, DATED_NAME, gmtime_r(&seconds, &(struct tm){0}));
    return format_string("%s/%s", folder, name);
}

/* A slip of the hand must not put a backup in the place of the database, or of anything else. */
static bool may_write(const char *path, struct problem *problem)
{
    struct stat status;
    if (same_text(path, "-"))
        return problem_set(problem, "a backup goes to a file or a folder, not to standard output");
    if (lstat(path, &status) != 0) return true;
    int fd = S_ISREG(status.st_mode) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    bool is_spare = fd >= 0 && (status.st_size == 0 || backup_is_one(fd));
    if (fd >= 0) close(fd);
    return is_spare || problem_set(problem, "%s exists and is not a backup, so it has been left alone", path);
}

static bool copy_from_postgres(const struct installation *installation, const char *copy,
                               struct problem *problem)
{
    struct db *from = installation_open_db(installation, DB_READER, problem);
    struct db *to = from ? db_open_sqlite(copy, DB_OWNER, problem) : NULL;
    bool is_copied = to && db_copy(from, to, &(struct copy_totals){0}, problem);
    db_close(to);
    db_close(from);
    return is_copied;
}

static bool copy_database(const struct installation *installation, const char *copy, struct problem *problem)
{
    if (installation->postgres) return copy_from_postgres(installation, copy, problem);
    return snapshot_take(installation->sqlite_path, copy, problem) && snapshot_check(copy, problem);
}

/* The keys are read after the database, so they hold every generation that it knows of. */
static bool add_keys(const struct installation *installation, const struct new_file *file, int64_t now,
                     struct problem *problem)
{
    struct keyring *opened = keyring_open(installation->folder, problem);
    if (!opened) return false;
    keyring_close(opened);
    char *path = keyring_path(installation->folder);
    struct buffer keys = {0};
    bool added = file_read(path, LARGEST_KEYS, &keys, problem) &&
                 (backup_seal(file->fd, buffer_bytes(&keys), now, problem) ||
                  problem_set(problem, "cannot write %s: %s", file->destination, problem->text));
    if (keys.data) sodium_memzero(keys.data, keys.length);
    buffer_free(&keys);
    free(path);
    return added;
}

static bool back_up(const struct installation *installation, const char *path, int64_t now,
                    struct problem *problem)
{
    struct new_file file;
    if (!operator_finds_database(installation, problem) || !may_write(path, problem) ||
        !new_file_begin(&file, path, problem))
        return false;
    bool done = copy_database(installation, file.path, problem) &&
                add_keys(installation, &file, now, problem) && new_file_keep(&file, problem);
    new_file_end(&file);
    if (done)
        printf(
            "Saved the database and the keys in %s. Whoever reads it can foresee rolls: keep it private.\n",
            path);
    return done;
}

/* `newest` is spared by name, since a clock that was once wrong may have left later ones. */
static bool keep_only(const char *folder, const char *newest, size_t wanted, struct problem *problem)
{
    glob_t found;
    if (chdir(folder) != 0) return problem_set(problem, "cannot read %s: %s", folder, strerror(errno));
    bool ok = true;
    if (glob(DATED_PATTERN, 0, NULL, &found) != 0) return true;
    for (size_t i = 0, left = found.gl_pathc; ok && left > wanted; i++) {
        const char *name = found.gl_pathv[i];
        if (same_text(name, strrchr(newest, '/') + 1)) continue;
        ok = unlink(name) == 0 ||
             problem_set(problem, "cannot remove %s/%s: %s", folder, name, strerror(errno));
        left--;
    }
    globfree(&found);
    return ok;
}

enum exit_status cli_backup(int argc, char **argv)
{
    const char *target = NULL, *config = NULL, *data = NULL, *keep = NULL;
    const struct flag flags[] = {
        {"config", &config, NULL}, {"data", &data, NULL}, {"keep", &keep, NULL}, {0}};
    if (!cli_read_arguments(argc, argv, flags, &target, 1)) return EXIT_USAGE;
    struct stat status;
    bool is_folder = stat(target, &status) == 0 && S_ISDIR(status.st_mode);
    int64_t kept = 0, now = wall_time();
    if (keep && !read_integer(keep, 1, MOST_KEPT, &kept))
        return cli_fail(EXIT_USAGE, "--keep takes a number from 1 to %d", MOST_KEPT);
    if (keep && !is_folder) return cli_fail(EXIT_USAGE, "--keep needs a folder, and %s is not one", target);

    struct installation installation;
    struct problem problem;
    if (!operator_load(&installation, config, data, &problem))
        return cli_fail(EXIT_BAD_INPUT, "%s", problem.text);
    char *path = is_folder ? dated_path(target, now) : copy_string(target);
    bool done = back_up(&installation, path, now, &problem) &&
                (!keep || keep_only(target, path, (size_t)kept, &problem));
    free(path);
    installation_free(&installation);
    return done ? EXIT_DONE : cli_fail(EXIT_BAD_INPUT, "%s", problem.text);
}
