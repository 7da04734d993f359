#include "common/ical_library.h"

#include <pthread.h>

static struct ical_library functions;

static void open_library(void)
{
    struct shared_library library = {0};
    shared_library_open(&library, "libical.so.3");
#define FIND(name) SHARED_FUNCTION_FIND(&library, functions, name)
    ICAL_FUNCTIONS(FIND)
#undef FIND
    shared_library_require(&library);
}

const struct ical_library *ical_library(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_library);
    return &functions;
}
