/* The subcommands of `chancellor`. Each is given its own name as argv[0] and returns the exit status. main()
 * has already answered --help, and has called sodium_init(). */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "common/memory.h"

enum exit_status {
    EXIT_DONE = 0,
    EXIT_BAD_INPUT = 1,   /* or a failed check */
    EXIT_USAGE = 2,       /* main() then prints the subcommand's usage */
    EXIT_UNCONFIRMED = 3, /* this and the next are for `verify --channel` */
    EXIT_CONTRADICTED = 4,
    EXIT_REFUSED =
        78, /* sysexits' EX_CONFIG. The unit does not restart, as repeated logins can lock an account */
};

enum exit_status cli_serve(int argc, char **argv);
enum exit_status cli_console(int argc, char **argv);
enum exit_status cli_start(int argc, char **argv);
enum exit_status cli_commands(int argc, char **argv);
enum exit_status cli_referee(int argc, char **argv);
enum exit_status cli_verify(int argc, char **argv);
enum exit_status cli_review(int argc, char **argv);
enum exit_status cli_perft(int argc, char **argv);
enum exit_status cli_mine(int argc, char **argv);
enum exit_status cli_army(int argc, char **argv);
enum exit_status cli_language(int argc, char **argv);
enum exit_status cli_render(int argc, char **argv);
enum exit_status cli_pair(int argc, char **argv);
enum exit_status cli_standings(int argc, char **argv);
enum exit_status cli_doctor(int argc, char **argv);
enum exit_status cli_admin(int argc, char **argv);
enum exit_status cli_backup(int argc, char **argv);
enum exit_status cli_restore(int argc, char **argv);
enum exit_status cli_rotate_key(int argc, char **argv);
enum exit_status cli_migrate(int argc, char **argv);

/* Prints "chancellor: " and the message on standard error, and returns `status`. */
enum exit_status cli_fail(enum exit_status status, const char *format, ...) PRINTF_LIKE(2, 3);

/* One of `value` and `is_set` is given: --name VALUE (or --name=VALUE), or a bare --name. */
struct flag {
    const char *name; /* without the dashes */
    const char **value;
    bool *is_set;
};

/* Sorts the arguments into `flags`, which ends with a NULL name and may be NULL, and exactly `word_count`
 * other words. On false it has said what is wrong, and the caller returns EXIT_USAGE. */
bool cli_read_arguments(int argc, char **argv, const struct flag *flags, const char **words,
                        size_t word_count);
/* The same, for from `least` to `most` words. */
bool cli_read_some_arguments(int argc, char **argv, const struct flag *flags, const char **words,
                             size_t least, size_t most);
