#include "daemon/cli/backup_workspace.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "common/strings.h"
#include "daemon/cli/subcommands.h"

#define PREFIX ".chancellor-unfinished-"
#define BACKUP_FILE "backup"
#define KEYS_FILE "keys"

static const int stop_signals[] = {SIGALRM, SIGTERM, SIGINT, SIGHUP};

/* Static, for the signal handler. */
static struct backup_workspace workspace;

/* Safe in a signal handler. `fd` is the folder that is called `name` in `parent`. */
static void remove_folder(int fd, int parent, const char *name)
{
    unlinkat(fd, BACKUP_FILE, 0);
    unlinkat(fd, KEYS_FILE, 0);
    unlinkat(parent, name, AT_REMOVEDIR);
}

static void on_stop(int signal_number)
{
    remove_folder(workspace.lock, AT_FDCWD, workspace.folder);
    const char *message =
        signal_number == SIGALRM
            ? "chancellor: the backup has run out of time (see --time-limit), and older ones are untouched\n"
            : "chancellor: the backup was stopped, and older ones are untouched\n";
    ssize_t written = write(STDERR_FILENO, message, strlen(message));
    (void)written;
    _exit(EXIT_BAD_INPUT);
}

/* -1 if another run is using it. */
static int lock_folder(int parent, const char *name)
{
    int fd = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (fd < 0 || flock(fd, LOCK_EX | LOCK_NB) == 0) return fd;
    close(fd);
    return -1;
}

static void remove_abandoned(const char *parent)
{
    DIR *entries = opendir(parent);
    if (!entries) return;
    for (const struct dirent *entry; (entry = readdir(entries));) {
        int fd = after_prefix(entry->d_name, PREFIX) ? lock_folder(dirfd(entries), entry->d_name) : -1;
        if (fd < 0) continue;
        remove_folder(fd, dirfd(entries), entry->d_name);
        close(fd);
    }
    closedir(entries);
}

const struct backup_workspace *backup_workspace_open(const char *destination, unsigned limit_seconds,
                                                     struct problem *problem)
{
    char *copy = copy_string(destination);
    const char *parent = dirname(copy);
    remove_abandoned(parent);
    workspace.folder = format_string("%s/" PREFIX "XXXXXX", parent);
    free(copy);
    workspace.lock = mkdtemp(workspace.folder) ? lock_folder(AT_FDCWD, workspace.folder) : -1;
    if (workspace.lock < 0) {
        problem_set(problem, "cannot write %s: %s", destination, strerror(errno));
        rmdir(workspace.folder);
        free(workspace.folder);
        return NULL;
    }
    workspace.backup = format_string("%s/" BACKUP_FILE, workspace.folder);
    workspace.keys = format_string("%s/" KEYS_FILE, workspace.folder);
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++)
        signal(stop_signals[i], on_stop);
    /* A write past the size limit then fails like any other. */
    signal(SIGXFSZ, SIG_IGN);
    alarm(limit_seconds);
    return &workspace;
}

void backup_workspace_remove(void)
{
    remove_folder(workspace.lock, AT_FDCWD, workspace.folder);
    alarm(0);
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++)
        signal(stop_signals[i], SIG_DFL);
    close(workspace.lock);
    free(workspace.folder);
    free(workspace.backup);
    free(workspace.keys);
}
