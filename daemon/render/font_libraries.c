#include "daemon/render/font_libraries.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdbool.h>

#include "common/log.h"

static struct font_libraries functions;
static bool is_whole = true;

static void *checked(void *found)
{
    if (!found && is_whole) log_warning("pictures cannot show names in every script: %s", dlerror());
    is_whole &= found != NULL;
    return found;
}

static void *function_in(void *library, const char *name)
{
    return library ? checked(dlsym(library, name)) : NULL;
}

static void open_libraries(void)
{
#define FIND(name) functions.name = (__typeof__(functions.name))function_in(library, #name);
    void *library = checked(dlopen("libfontconfig.so.1", RTLD_NOW));
    FONTCONFIG_FUNCTIONS(FIND)
    library = checked(dlopen("libfreetype.so.6", RTLD_NOW));
    FREETYPE_FUNCTIONS(FIND)
    library = checked(dlopen("libharfbuzz.so.0", RTLD_NOW));
    HARFBUZZ_FUNCTIONS(FIND)
    library = checked(dlopen("libfribidi.so.0", RTLD_NOW));
    FRIBIDI_FUNCTIONS(FIND)
#undef FIND
}

const struct font_libraries *font_libraries(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_libraries);
    return is_whole ? &functions : NULL;
}

/* Fontconfig holds its configuration by offsets, which LeakSanitizer cannot follow and takes for leaks. */
/* NOLINTBEGIN(*-reserved-identifier, cert-dcl*) */
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void)
{
    return "leak:libfontconfig.so";
}
/* NOLINTEND(*-reserved-identifier, cert-dcl*) */
