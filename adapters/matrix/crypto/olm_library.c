#include "adapters/matrix/crypto/olm_library.h"

#include <pthread.h>

static struct olm_library functions;

static void open_library(void)
{
    struct shared_library library = {0};
    shared_library_open(&library, "libolm.so.3");
#define FIND(name) SHARED_FUNCTION_FIND(&library, functions, name)
    OLM_FUNCTIONS(FIND)
#undef FIND
    shared_library_require(&library);
}

const struct olm_library *olm_library(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_library);
    return &functions;
}
