#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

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

/* What getopt_long() returns for a word that is no option, and for flags[0]. */
enum { PLAIN_WORD = 1, FIRST_FLAG = 256 };

static struct option *options_of(const struct flag *flags)
{
    size_t count = 0;
    while (flags && flags[count].name)
        count++;
    struct option *options = allocate(count + 1, sizeof *options);
    for (size_t i = 0; i < count; i++)
        options[i] = (struct option){flags[i].name, flags[i].value ? required_argument : no_argument, NULL,
                                     FIRST_FLAG + (int)i};
    return options;
}

struct words {
    const char **items;
    size_t count, wanted;
};

/* These two return what is wrong with the argument, or NULL. */
static const char *take_word(struct words *words, const char *word)
{
    if (words->count == words->wanted) return "is one argument too many";
    words->items[words->count++] = word;
    return NULL;
}

static const char *take_option(int code, const struct flag *flags, struct words *words)
{
    if (code == PLAIN_WORD) return take_word(words, optarg);
    if (code == ':') return "needs a value";
    if (code == '?') return optopt >= FIRST_FLAG ? "takes no value" : "is not one of its options";
    const struct flag *flag = &flags[code - FIRST_FLAG];
    if (flag->value)
        *flag->value = optarg;
    else
        *flag->is_set = true;
    return NULL;
}

bool cli_read_arguments(int argc, char **argv, const struct flag *flags, const char **words,
                        size_t word_count)
{
    return cli_read_some_arguments(argc, argv, flags, words, word_count, word_count);
}

bool cli_read_some_arguments(int argc, char **argv, const struct flag *flags, const char **words,
                             size_t least, size_t most)
{
    struct option *options = options_of(flags);
    struct words found = {.items = words, .wanted = most};
    const char *fault = NULL, *argument = NULL;
    optind = 0; /* makes getopt_long() start afresh */
    for (int at = 1, code; !fault && (code = getopt_long(argc, argv, "-:", options, NULL)) != -1;
         at = optind) {
        argument = argv[at];
        fault = take_option(code, flags, &found);
    }
    free(options);
    for (int at = optind; !fault && at < argc; at++) /* what follows "--" */
        fault = take_word(&found, argument = argv[at]);

    if (fault)
        cli_fail(EXIT_USAGE, "%s: %s %s", argv[0], argument, fault);
    else if (found.count < least)
        cli_fail(EXIT_USAGE, "%s: an argument is missing", argv[0]);
    return !fault && found.count >= least;
}
