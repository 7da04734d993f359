/* Notices work that crashes the process every time it is tried, so that it can be set aside.
 *
 * A thread names what it is working on. If it then gets SIGSEGV, SIGABRT, SIGBUS or SIGFPE, the handler
 * leaves an empty file of that name in `crashes/` in the data folder, and the process dies as it would have.
 * Other signals, and work on other threads or earlier in the same transaction, are not counted. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* An adapter's reading of a message, by its `incoming.id`. If that may not be tried, the adapter submits the
 * id, sender and channel alone, and the engine sets it aside. */
#define GUARD_MESSAGE "message"
/* Any step in sending a reply, by its `outgoing.number`. After two crashes the engine stops offering it. */
#define GUARD_REPLY "reply"

enum { LONGEST_GUARD_NAME = 240 }; /* so that it fits in a file's name */

struct crash_guard {
    char name[LONGEST_GUARD_NAME + 1];
    struct crash_guard *outer;
};

/* Once, before any thread starts. Until then the guards count nothing. */
void crash_guard_install(const char *data_folder);
/* A signal from another process, such as the watchdog's SIGABRT, will count against this thread's work. */
void crash_guard_watch_thread(bool is_watched);

/* False if that work has crashed twice and must not be tried again. Either way, call crash_guard_leave().
 * Guards nest, and a crash counts against the innermost. */
bool crash_guard_enter(struct crash_guard *guard, const char *kind, const char *id);
bool crash_guard_enter_number(struct crash_guard *guard, const char *kind, int64_t number);
void crash_guard_leave(const struct crash_guard *guard);

/* Gives the work of a guard that has been entered two more tries. */
void crash_guard_forgive(const struct crash_guard *guard);

/* Keeps the keys and tokens in this process's memory out of core dumps, also those piped to a program, and
 * away from debuggers. Call it again after changing user, which resets it. */
void forbid_core_dumps(void);
