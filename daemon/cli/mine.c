#include <sodium.h>
#include <stdio.h>
#include <unistd.h>

#include "common/strings.h"
#include "daemon/cli/subcommands.h"
#include "daemon/miner/miner.h"

enum { USUAL_COUNT = 50, MOST_COUNT = 5000 };

static enum exit_status refuse_game(const char *name)
{
    struct buffer names = {0};
    for (size_t i = 0; i < variant_count(); i++)
        buffer_format(&names, "%s%s", i ? ", " : "", variant_at(i)->name);
    cli_fail(EXIT_BAD_INPUT, "there is no game '%s'; the games are %s", name, buffer_text(&names));
    buffer_free(&names);
    return EXIT_BAD_INPUT;
}

/* Each puzzle is written as it is found, so an interrupted run loses nothing. */
static void mine(struct miner *miner, int count)
{
    bool shows_progress = isatty(STDERR_FILENO) && !isatty(STDOUT_FILENO);
    for (int found = 0; found < count && fflush(stdout) == 0;) {
        struct buffer lines = {0};
        found += mine_game(miner, count - found, &lines);
        fputs(buffer_text(&lines), stdout);
        buffer_free(&lines);
        if (shows_progress) fprintf(stderr, "\r%d of %d puzzles, from %d games", found, count, miner->games);
    }
    if (shows_progress) fputc('\n', stderr);
}

enum exit_status cli_mine(int argc, char **argv)
{
    const char *name, *count_text = NULL, *seed_text = NULL;
    const struct flag flags[] = {{"count", .value = &count_text}, {"seed", .value = &seed_text}, {0}};
    if (!cli_read_arguments(argc, argv, flags, &name, 1)) return EXIT_USAGE;
    const struct variant *variant = NULL;
    for (size_t i = 0; i < variant_count(); i++)
        if (same_word(name, variant_at(i)->name)) variant = variant_at(i);
    if (!variant) return refuse_game(name);

    int64_t count = USUAL_COUNT, seed = randombytes_random();
    if (count_text && !read_integer(count_text, 1, MOST_COUNT, &count))
        return cli_fail(EXIT_BAD_INPUT, "--count must be a whole number from 1 to %d", MOST_COUNT);
    if (seed_text && !read_integer(seed_text, 0, INT64_MAX, &seed))
        return cli_fail(EXIT_BAD_INPUT, "--seed must be a whole number, and not negative");
    mine(&(struct miner){.variant = variant, .seed = (uint64_t)seed}, (int)count);
    return EXIT_DONE;
}
