#include "daemon/render/font_libraries.h"

#include <pthread.h>
#include <stdbool.h>

#include "common/log.h"

static struct font_libraries functions;
static bool is_whole;

static void open_libraries(void)
{
    struct shared_library library = {0};
#define FIND(name) SHARED_FUNCTION_FIND(&library, functions, name)
    shared_library_open(&library, "libfontconfig.so.1");
    FONTCONFIG_FUNCTIONS(FIND)
    shared_library_open(&library, "libfreetype.so.6");
    FREETYPE_FUNCTIONS(FIND)
    shared_library_open(&library, "libharfbuzz.so.0");
    HARFBUZZ_FUNCTIONS(FIND)
    shared_library_open(&library, "libfribidi.so.0");
    FRIBIDI_FUNCTIONS(FIND)
#undef FIND
    is_whole = !library.has_failed;
    if (!is_whole) log_warning("pictures cannot show names in every script: %s", library.problem.text);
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
