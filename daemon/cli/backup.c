#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/files.h"
#include "common/log.h"
#include "common/moment.h"
#include "common/strings.h"
#include "daemon/cli/backup_file.h"
#include "daemon/cli/backup_folder.h"
#include "daemon/cli/backup_workspace.h"
#include "daemon/cli/operator.h"
#include "daemon/cli/own_files.h"
#include "daemon/cli/subcommands.h"
#include "storage/moved_file.h"
#include "storage/snapshot.h"

enum { MOST_KEPT = 100000, DEFAULT_TIME_LIMIT = 3600, LONGEST_TIME_LIMIT = 7 * 24 * 3600 };

struct backup {
    struct installation installation;
    char *destination;
    int64_t made;
    int64_t time_limit; /* in seconds */
    const struct backup_workspace *workspace;
    struct copy_totals copied;
};

/* A mistyped path must not replace the database, or any other file that is not a backup. */
static bool may_write(const char *path, struct problem *problem)
{
    struct stat status;
    if (same_text(path, "-"))
        return problem_set(problem, "a backup goes to a file or a folder, not to standard output");
    if (lstat(path, &status) != 0) return true;
    int fd = S_ISREG(status.st_mode) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    bool is_replaceable = fd >= 0 && (status.st_size == 0 || backup_is_one(fd));
    if (fd >= 0) close(fd);
    return is_replaceable ||
           problem_set(problem, "%s exists and is not a backup, so it has been left alone", path);
}

static void wipe(struct buffer *secret)
{
    if (secret->data) sodium_memzero(secret->data, secret->length);
    buffer_free(secret);
}

static bool copy_database(struct backup *backup, struct problem *problem)
{
    struct arena arena = {0};
    struct carried_files files = own_files_read(&arena, backup->installation.folder);
    struct db *db = installation_open_db(&backup->installation, DB_INSPECTOR, problem);
    bool is_copied = db && operator_checks_keys(&backup->installation, db, problem) &&
                     snapshot_take(db, backup->workspace->backup, files, &backup->copied, problem);
    db_close(db);
    arena_free(&arena);
    return is_copied;
}

/* The keys are read after the database, so they hold every generation that it knows of. */
static bool add_keys(const struct backup *backup, int fd, struct problem *problem)
{
    char *path = keyring_path(backup->installation.folder);
    struct buffer keys = {0};
    bool added = file_read(path, LARGEST_KEYS, &keys, problem) &&
                 (backup_seal(fd, buffer_bytes(&keys), backup->made, problem) ||
                  problem_set(problem, "cannot write %s: %s", backup->destination, problem->text));
    wipe(&keys);
    free(path);
    return added;
}

static bool has_same_rows(const struct backup *backup, struct db *db, struct problem *problem)
{
    struct copy_totals found = db_read_totals(db);
    if (found.rows != backup->copied.rows)
        return problem_set(problem, "it has %" PRId64 " rows, not %" PRId64, found.rows, backup->copied.rows);
    return found.checksum == backup->copied.checksum ||
           problem_set(problem, "a value differs from the original");
}

/* Reads the finished file as a restore would, and trusts nothing that is left from writing it. */
static bool check(const struct backup *backup, int fd, struct problem *problem)
{
    const struct backup_workspace *workspace = backup->workspace;
    /* Drops the cached pages, so that what is read comes from the disk. */
    posix_fadvise(fd, 0, 0, POSIX_FADV_DONTNEED);
    struct buffer keys = {0};
    bool is_unpacked = backup_unpack(fd, -1, &keys, &(int64_t){0}, problem) &&
                       file_write(workspace->keys, buffer_bytes(&keys), problem);
    wipe(&keys);
    struct installation unpacked = {.folder = workspace->folder, .sqlite_path = workspace->backup};
    struct db *db = is_unpacked ? db_open_snapshot(workspace->backup, problem) : NULL;
    bool is_good = db && snapshot_check(db, problem) && has_same_rows(backup, db, problem) &&
                   operator_checks_keys(&unpacked, db, problem);
    db_close(db);
    return is_good || problem_set(problem, "the new backup failed its check: %s", problem->text);
}

static bool cannot_write(const struct backup *backup, struct problem *problem)
{
    return problem_set(problem, "cannot write %s: %s", backup->destination, strerror(errno));
}

static bool seal_check_and_name(const struct backup *backup, struct problem *problem)
{
    struct new_file file = {.destination = backup->destination, .path = backup->workspace->backup};
    file.fd = open(file.path, O_RDWR | O_CLOEXEC);
    if (file.fd < 0) return cannot_write(backup, problem);
    bool done = add_keys(backup, file.fd, problem) &&
                (fsync(file.fd) == 0 || cannot_write(backup, problem)) && check(backup, file.fd, problem) &&
                new_file_keep(&file, problem);
    close(file.fd);
    return done;
}

static bool touch(const char *path, struct problem *problem)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600);
    bool is_done = (fd >= 0 && futimens(fd, NULL) == 0) ||
                   problem_set(problem, "cannot write %s: %s", path, strerror(errno));
    if (fd >= 0) close(fd);
    return is_done;
}

/* For the metrics, which read the file's date. The backup is good without it, as when the data folder cannot
 * be written to. */
static void note_backup(const struct installation *installation)
{
    struct problem problem;
    char *path = installation_backup_note(installation);
    if (!installation_become_owner(installation, &problem) || !touch(path, &problem))
        log_warning("the metrics will not know of this backup: %s", problem.text);
    free(path);
}

static bool back_up(struct backup *backup, struct problem *problem)
{
    const struct installation *installation = &backup->installation;
    if (!operator_finds_database(installation, problem) || !may_write(backup->destination, problem))
        return false;
    backup->workspace = backup_workspace_open(backup->destination, (unsigned)backup->time_limit, problem);
    if (!backup->workspace) return false;
    bool done = copy_database(backup, problem) && seal_check_and_name(backup, problem);
    backup_workspace_remove();
    if (!done) return false;
    printf("Saved the database and the keys in %s, and checked its %" PRId64
           " rows. Whoever reads it can foresee "
           "rolls: keep it private.\n",
           backup->destination, backup->copied.rows);
    /* Here, so that a run which ends in failure has removed nothing. */
    if (fflush(stdout) != 0)
        return problem_set(problem, "cannot write to standard output: %s", strerror(errno));
    /* This backup is now the way back from PostgreSQL. */
    return moved_file_empty(installation->sqlite_path, problem);
}

enum exit_status cli_backup(int argc, char **argv)
{
    const char *target = NULL, *config = NULL, *data = NULL, *keep = NULL, *time_limit = NULL;
    const struct flag flags[] = {{"config", &config, NULL},
                                 {"data", &data, NULL},
                                 {"keep", &keep, NULL},
                                 {"time-limit", &time_limit, NULL},
                                 {0}};
    if (!cli_read_arguments(argc, argv, flags, &target, 1)) return EXIT_USAGE;
    struct backup backup = {.made = wall_time(), .time_limit = DEFAULT_TIME_LIMIT};
    struct stat status;
    bool is_folder = stat(target, &status) == 0 && S_ISDIR(status.st_mode);
    int64_t kept = 0;
    if (keep && !read_integer(keep, 1, MOST_KEPT, &kept))
        return cli_fail(EXIT_USAGE, "--keep takes a number from 1 to %d", MOST_KEPT);
    if (keep && !is_folder) return cli_fail(EXIT_USAGE, "--keep needs a folder, and %s is not one", target);
    if (time_limit && !read_integer(time_limit, 1, LONGEST_TIME_LIMIT, &backup.time_limit))
        return cli_fail(EXIT_USAGE, "--time-limit takes seconds, from 1 to %d", LONGEST_TIME_LIMIT);

    struct problem problem;
    if (!installation_load(&backup.installation, config, data, &problem))
        return cli_fail(EXIT_BAD_INPUT, "%s", problem.text);
    backup.destination = is_folder ? backup_dated_path(target, backup.made) : copy_string(target);
    bool done = back_up(&backup, &problem) &&
                (!keep || backups_prune(target, backup.destination, (size_t)kept, &problem));
    if (done) note_backup(&backup.installation);
    free(backup.destination);
    installation_free(&backup.installation);
    return done ? EXIT_DONE : cli_fail(EXIT_BAD_INPUT, "%s", problem.text);
}
