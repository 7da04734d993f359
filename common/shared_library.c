#include "common/shared_library.h"

#include <dlfcn.h>
#include <stdlib.h>

#include "common/log.h"

static void *checked(struct shared_library *library, void *found)
{
    if (!found && !library->has_failed) problem_set(&library->problem, "%s", dlerror());
    library->has_failed |= !found;
    return found;
}

void shared_library_open(struct shared_library *library, const char *file)
{
    library->handle = checked(library, dlopen(file, RTLD_NOW));
}

void *shared_library_find(struct shared_library *library, const char *function)
{
    return library->handle ? checked(library, dlsym(library->handle, function)) : NULL;
}

void shared_library_require(const struct shared_library *library)
{
    if (!library->has_failed) return;
    log_error("a library is missing: %s", library->problem.text);
    abort();
}
