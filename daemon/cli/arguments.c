#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "common/strings.h"
#include "daemon/cli/subcommands.h"

enum exit_status cli_fail(enum exit_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("chancellor: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return status;
}

/* Reads the flag at argv[*at], and moves past any value. Returns what is wrong with it, or NULL. */
static const char *read_flag(char **argv, int *at, const struct flag *flags)
{
    for (const struct flag *flag = flags; flag && flag->name; flag++) {
        const char *rest = after_prefix(argv[*at] + 2, flag->name);
        if (!rest || (*rest && *rest != '=')) continue;
        if (flag->is_set) {
            *flag->is_set = true;
            return *rest ? "takes no value" : NULL;
        }
        if (!*rest && !argv[*at + 1]) return "needs a value";
        *flag->value = *rest ? rest + 1 : argv[++*at];
        return NULL;
    }
    return "is not one of its options";
}

bool cli_read_arguments(int argc, char **argv, const struct flag *flags, const char **words,
                        size_t word_count)
{
    size_t found = 0;
    bool flags_over = false;
    for (int at = 1; at < argc; at++) {
        const char *fault = NULL;
        if (!flags_over && same_text(argv[at], "--"))
            flags_over = true;
        else if (!flags_over && after_prefix(argv[at], "--"))
            fault = read_flag(argv, &at, flags);
        else if (found < word_count)
            words[found++] = argv[at];
        else
            fault = "is one argument too many";
        if (!fault) continue;
        cli_fail(EXIT_USAGE, "%s: %s %s", argv[0], argv[at], fault);
        return false;
    }
    if (found < word_count) cli_fail(EXIT_USAGE, "%s: an argument is missing", argv[0]);
    return found == word_count;
}
