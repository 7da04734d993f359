/* Loaded with LD_PRELOAD, this makes chosen library calls fail, so that tests can crash or stall the real
 * program.
 *
 * FAULT_IN_<PLACE> is a pattern, as in the shell, for the calls that fail there; FAULT is how they fail. */
#include <dlfcn.h>
#include <fnmatch.h>
#include <json-c/json.h>
#include <netdb.h>
#include <png.h>
#include <signal.h>
#include <sqlite3.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#define REAL(function) ((__typeof__(&(function)))dlsym(RTLD_NEXT, #function))

enum { STALL_SECONDS = 30, PAGE = 4096 };

static bool is_fault(const char *name)
{
    const char *fault = getenv("FAULT");
    return fault && strcmp(fault, name) == 0;
}

static int overflow_stack(const volatile char *above)
{
    volatile char frame[PAGE / 4] = {*above};
    return *above ? 0 : overflow_stack(frame) + frame[1];
}

static void touch(int protection, int flags, int fd)
{
    *(volatile char *)mmap(NULL, PAGE, protection, flags, fd, 0) = 1;
}

/* Returns whether the fault was for this call, unless it is a crash. */
static bool fails(const char *variable, const char *subject)
{
    const char *pattern = getenv(variable);
    if (!pattern || !subject || fnmatch(pattern, subject, FNM_EXTMATCH) != 0) return false;
    if (is_fault("SIGSEGV")) touch(PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1);
    if (is_fault("SIGBUS")) touch(PROT_WRITE, MAP_SHARED, memfd_create("empty", 0));
    if (is_fault("SIGABRT")) abort();
    if (is_fault("SIGFPE")) raise(SIGFPE); /* not every processor traps a division by zero */
    if (is_fault("overflow")) overflow_stack("");
    if (is_fault("stall")) {
        fputs("stalling\n", stderr);
        sleep(STALL_SECONDS);
        fputs("the stall is over\n", stderr);
    }
    return true;
}

int sqlite3_step(sqlite3_stmt *statement)
{
    char *sql = sqlite3_expanded_sql(statement);
    fails("FAULT_IN_SQL", sql);
    sqlite3_free(sql);
    return REAL(sqlite3_step)(statement);
}

const char *json_object_get_string(struct json_object *object)
{
    const char *text = REAL(json_object_get_string)(object);
    fails("FAULT_IN_READING_JSON", text);
    return text;
}

struct json_object *json_object_new_string(const char *text)
{
    fails("FAULT_IN_WRITING_JSON", text);
    return REAL(json_object_new_string)(text);
}

void png_write_info(png_structrp png, png_const_inforp info)
{
    fails("FAULT_IN_PICTURE", "");
    REAL(png_write_info)(png, info);
}

/* A worker begins by lowering its priority. */
int setpriority(__priority_which_t which, id_t who, int prio)
{
    fails("FAULT_IN_WORKER", "");
    return REAL(setpriority)(which, who, prio);
}

int getaddrinfo(const char *name, const char *service, const struct addrinfo *req, struct addrinfo **pai)
{
    return fails("FAULT_IN_LOOKUP", name) ? EAI_AGAIN : REAL(getaddrinfo)(name, service, req, pai);
}
