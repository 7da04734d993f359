#include <stdio.h>

#include "common/files.h"
#include "common/strings.h"
#include "common/utf8.h"
#include "daemon/cli/subcommands.h"
#include "daemon/cli/verify_channel.h"
#include "daemon/text/record_check.h"
#include "daemon/tournament/record/record.h"

/* A record is a stranger's file, and may hold characters that would steer a terminal. */
static void print_clean(FILE *stream, const struct buffer *text)
{
    struct buffer clean = {0};
    utf8_add_clean(&clean, buffer_text(text), text->length);
    fputs(buffer_text(&clean), stream);
    buffer_free(&clean);
}

static enum exit_status verify(const char *path, const struct buffer *text, const uint8_t *key)
{
    struct buffer report = {0}, fault = {0};
    bool good = check_any_record(buffer_bytes(text), key, &report);
    if (!good) buffer_format(&fault, "chancellor: %s does not verify: %s\n", path, buffer_text(&report));
    print_clean(good ? stdout : stderr, good ? &report : &fault);
    buffer_free(&report);
    buffer_free(&fault);
    return good ? EXIT_DONE : EXIT_BAD_INPUT;
}

static enum exit_status compare_with_channel(const struct buffer *text, const struct channel_options *options)
{
    static const enum exit_status statuses[] = {
        [CHANNEL_UNREAD] = EXIT_BAD_INPUT,
        [CHANNEL_CONFIRMS] = EXIT_DONE,
        [CHANNEL_INCOMPLETE] = EXIT_UNCONFIRMED,
        [CHANNEL_CONTRADICTS] = EXIT_CONTRADICTED,
    };
    if (after_prefix(buffer_text(text), TOURNAMENT_RECORD_OPENING))
        return cli_fail(EXIT_BAD_INPUT, "--channel checks the record of one game, not of a tournament");
    struct buffer report = {0};
    struct problem problem;
    fflush(stdout);
    enum channel_verdict verdict = verify_channel(buffer_bytes(text), options, &report, &problem);
    if (verdict != CHANNEL_UNREAD)
        print_clean(stdout, &report);
    else
        cli_fail(EXIT_BAD_INPUT, "cannot read the channel: %s", problem.text);
    buffer_free(&report);
    return statuses[verdict];
}

enum exit_status cli_verify(int argc, char **argv)
{
    const char *path = NULL;
    const char *key_text = NULL;
    struct channel_options channel = {0};
    const struct flag flags[] = {{.name = "key", .value = &key_text},
                                 {.name = "channel", .value = &channel.channels},
                                 {.name = "token-file", .value = &channel.token_file},
                                 {.name = "server", .value = &channel.server},
                                 {0}};
    if (!cli_read_arguments(argc, argv, flags, &path, 1)) return EXIT_USAGE;
    if (!channel.channels != !channel.token_file || (channel.server && !channel.channels))
        return cli_fail(EXIT_USAGE, "--channel and --token-file go together, and --server goes with them");
    uint8_t key[PUBLIC_KEY_BYTES];
    if (key_text && !read_host_key(key_text, key))
        return cli_fail(EXIT_USAGE, "--key takes the 64 hex digits that the host's `about` shows");

    struct buffer text = {0};
    struct problem problem;
    enum exit_status status;
    if (file_read_text(path, LINES_MOST_BYTES, &text, &problem)) {
        lines_mend_ending(&text);
        status = verify(path, &text, key_text ? key : NULL);
        if (status == EXIT_DONE && channel.channels) status = compare_with_channel(&text, &channel);
    } else {
        status = cli_fail(EXIT_BAD_INPUT, "%s", problem.text);
    }
    buffer_free(&text);
    return status;
}
