#include "common/crash_guard.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/memory.h"
#include "common/moment.h"

#define MARKERS "crashes"
#define REMEMBERED_FOR (14 * DAY)

enum { MOST_CRASHES = 2, HANDLER_STACK_BYTES = 32 * 1024 };

static const int crash_signals[] = {SIGSEGV, SIGABRT, SIGBUS, SIGFPE};
static struct sigaction former_actions[NSIG];

static int folder = -1;  /* the data folder */
static bool has_markers; /* if not, entering a guard needs no system call */
static _Thread_local struct crash_guard *_Atomic current;
static struct crash_guard *_Atomic *_Atomic watched; /* the watched thread's `current` */

struct marker {
    char path[sizeof MARKERS "/.1" + LONGEST_GUARD_NAME];
};

/* The file for the first or second crash. Safe in a signal handler. */
static struct marker marker_of(const struct crash_guard *guard, int crash)
{
    struct marker marker = {0};
    char *end = stpcpy(stpcpy(marker.path, MARKERS "/"), guard->name);
    end[0] = '.';
    end[1] = (char)('0' + crash);
    return marker;
}

static void on_crash(int number, siginfo_t *info, void *context)
{
    (void)context;
    const struct crash_guard *guard = current;
    struct crash_guard *_Atomic *other = watched;
    bool is_from_outside = info->si_code <= 0 && info->si_pid != getpid();
    if (!guard && is_from_outside && other) guard = *other;
    if (guard) mkdirat(folder, MARKERS, 0700);
    /* Empty files, so that a full disk can usually still take them. */
    for (int crash = 1; guard && crash <= MOST_CRASHES; crash++)
        if (openat(folder, marker_of(guard, crash).path, O_WRONLY | O_CREAT | O_EXCL, 0600) >= 0) break;
    sigaction(number, &former_actions[number], NULL);
    /* A real fault happens again on returning. */
    if (info->si_code <= 0) raise(number);
}

/* Returns whether any markers are left. */
static bool remove_old_markers(void)
{
    DIR *listing = fdopendir(openat(folder, MARKERS, O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (!listing) return false;
    bool are_left = false;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        struct stat status;
        if (fstatat(dirfd(listing), entry->d_name, &status, 0) != 0 || !S_ISREG(status.st_mode)) continue;
        if (wall_time() - status.st_mtime * SECOND > REMEMBERED_FOR)
            unlinkat(dirfd(listing), entry->d_name, 0);
        else
            are_left = true;
    }
    closedir(listing);
    return are_left;
}

void crash_guard_install(const char *data_folder)
{
    folder = open(data_folder, O_PATH | O_DIRECTORY | O_CLOEXEC);
    has_markers = remove_old_markers();
    struct sigaction action = {.sa_sigaction = on_crash, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    for (size_t i = 0; i < COUNT_OF(crash_signals); i++)
        sigaction(crash_signals[i], &action, &former_actions[crash_signals[i]]);
}

void crash_guard_watch_thread(bool is_watched)
{
    watched = is_watched ? &current : NULL;
}

/* After a stack overflow the handler can run only on a stack of its own. A sanitizer may have given it one.
 */
static void provide_handler_stack(void)
{
    static _Thread_local char memory[HANDLER_STACK_BYTES];
    static _Thread_local bool is_provided;
    if (is_provided) return;
    is_provided = true;
    stack_t stack;
    if (sigaltstack(NULL, &stack) == 0 && (stack.ss_flags & SS_DISABLE))
        sigaltstack(&(stack_t){.ss_sp = memory, .ss_size = sizeof memory}, NULL);
}

bool crash_guard_enter(struct crash_guard *guard, const char *kind, const char *id)
{
    provide_handler_stack();
    snprintf(guard->name, sizeof guard->name, "%s %s", kind, id);
    for (char *slash = guard->name; (slash = strchr(slash, '/'));)
        *slash = '_';
    guard->outer = current;
    current = guard;
    return !has_markers || faccessat(folder, marker_of(guard, MOST_CRASHES).path, F_OK, 0) != 0;
}

bool crash_guard_enter_number(struct crash_guard *guard, const char *kind, int64_t number)
{
    char id[24];
    snprintf(id, sizeof id, "%" PRId64, number);
    return crash_guard_enter(guard, kind, id);
}

void crash_guard_leave(const struct crash_guard *guard)
{
    current = guard->outer;
}

void crash_guard_forgive(const struct crash_guard *guard)
{
    for (int crash = 1; crash <= MOST_CRASHES; crash++)
        unlinkat(folder, marker_of(guard, crash).path, 0);
}

void forbid_core_dumps(void)
{
    prctl(PR_SET_DUMPABLE, 0);
}
