/* Who may use an installation's files: the lock on the data folder, its owner, and file modes. */
#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/crash_guard.h"
#include "common/files.h"
#include "common/log.h"
#include "daemon/engine/installation.h"
#include "storage/moved_file.h"

bool file_is_public(const char *path)
{
    char *whole = realpath(path, NULL);
    struct stat status;
    bool is_open =
        whole && stat(whole, &status) == 0 && S_ISREG(status.st_mode) && (status.st_mode & S_IROTH);
    for (char *slash; is_open && (slash = strrchr(whole, '/')) != whole;) {
        *slash = '\0';
        is_open = stat(whole, &status) == 0 && (status.st_mode & S_IXOTH);
    }
    free(whole);
    return is_open;
}

/* Frees the path. A file that we cannot change, as on a read-only mount, will do unless everyone can read it.
 */
static bool make_private(char *path, struct problem *problem)
{
    struct stat status;
    bool is_safe = true;
    if (stat(path, &status) == 0 && S_ISREG(status.st_mode) && (status.st_mode & (S_IRWXG | S_IRWXO))) {
        if (chmod(path, status.st_mode & S_IRWXU) == 0)
            log_warning("%s holds secrets and was open to other users; now only its owner can read it", path);
        else if (file_is_public(path))
            is_safe = problem_set(problem, "%s holds secrets, and every user can read it. Run: chmod 600 %s",
                                  path, path);
    }
    free(path);
    return is_safe;
}

static bool make_files_private(const struct installation *installation, struct problem *problem)
{
    static const char *const endings[] = {"", "-wal", "-shm", "-journal"};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (!make_private(format_string("%s%s", installation->sqlite_path, endings[i]), problem))
            return false;
    return make_private(moved_file_path(installation->sqlite_path), problem) &&
           make_private(keyring_path(installation->folder), problem);
}

int installation_lock(const struct installation *installation, bool is_shared, struct problem *problem)
{
    if (!folder_make(installation->folder, problem) || !make_files_private(installation, problem)) return -1;
    char *path = format_string("%s/lock", installation->folder);
    int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (fd < 0 || flock(fd, (is_shared ? LOCK_SH : LOCK_EX) | LOCK_NB) != 0) {
        if (errno == EWOULDBLOCK)
            problem_set(problem,
                        "the data folder %s is already in use by another Chancellor; stop that one, or "
                        "choose another folder",
                        installation->folder);
        else
            problem_set(problem, "cannot lock %s: %s", path, strerror(errno));
        if (fd >= 0) close(fd);
        fd = -1;
    }
    free(path);
    return fd;
}

bool installation_become_owner(const struct installation *installation, struct problem *problem)
{
    struct stat folder;
    if (geteuid() != 0 || stat(installation->folder, &folder) != 0 || folder.st_uid == 0) return true;
    if (setgroups(0, NULL) != 0 || setgid(folder.st_gid) != 0 || setuid(folder.st_uid) != 0)
        return problem_set(problem, "cannot become the owner of %s: %s", installation->folder,
                           strerror(errno));
    forbid_core_dumps();
    return true;
}
