#include "storage/army_key.h"

#include <ctype.h>
#include <string.h>

#include "common/buffer.h"
#include "common/unicode.h"

const char *army_bare_name(struct arena *arena, const char *name)
{
    struct buffer key = {.arena = arena};
    bool after_space = false;
    for (const char *at = name; *at; at++) {
        bool is_space = strchr(" \t\n", *at), is_dropped = strchr("\"'`,;.", *at);
        after_space |= is_space && key.length > 0;
        if (is_space || is_dropped) continue;
        if (after_space) buffer_add_char(&key, ' ');
        buffer_add_char(&key, *at);
        after_space = false;
    }
    return buffer_text(&key);
}

const char *army_key(struct arena *arena, const char *name)
{
    return army_bare_name(arena, fold_case(arena, name));
}

char army_name_mark(const char *bare_name)
{
    for (const char *at = bare_name; (at = strpbrk(at, "#^~")); at++)
        if ((at == bare_name || at[-1] == ' ') && isdigit((unsigned char)at[1])) return *at;
    return '\0';
}
