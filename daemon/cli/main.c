#include <errno.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>

#include "common/crash_guard.h"
#include "common/strings.h"
#include "daemon/cli/subcommands.h"

static const struct subcommand {
    const char *name;
    const char *arguments;
    const char *about;
    enum exit_status (*run)(int argc, char **argv);
} subcommands[] = {
    {"serve", "[--config FILE] [--data DIR]", "host games on Discord and Matrix", cli_serve},
    {"console", "[--config FILE] [--data DIR] [--json] [--boards text|picture] [--simulated-time]",
     "host games in this terminal", cli_console},
    {"start", "[--config FILE]", "serve if a network is configured, and else open the console", cli_start},
    {"verify", "FILE [--key KEY] [--channel CHANNEL --token-file FILE [--server URL]]",
     "check a signed record", cli_verify},
    {"review", "RECORD [--json]", "tell luck from skill in a finished game", cli_review},
    {"commands", "", "print the reference of chat commands", cli_commands},
    {"referee", "", "answer questions about the rules, one JSON object a line", cli_referee},
    {"perft", "FEN DEPTH", "count the standard move sequences from a position", cli_perft},
    {"mine", "GAME [--count N] [--seed N]", "find new puzzles, and print one a line", cli_mine},
    {"army", "FILE", "check and price an army", cli_army},
    {"language", "FILE.mo", "check a translation", cli_language},
    {"render", "[--fen FEN] [--theme NAME] [--flip] --output FILE.png", "draw a board", cli_render},
    {"pair", "FILE.trf", "pair the next round of a Swiss tournament", cli_pair},
    {"standings", "FILE.trf [--tsv]", "print a tournament's table, with tie-breaks", cli_standings},
    {"doctor", "[--config FILE] [--data DIR]", "check the installation, and say how to mend it", cli_doctor},
    {"admin", "COMMAND [--json] [--reason TEXT] [--limit N] [--all] [--yes] [--config FILE] [--data DIR]",
     "look into the running host, and mend it; `admin help` lists how", cli_admin},
    {"backup", "FILE|FOLDER [--keep N] [--time-limit SECONDS] [--config FILE] [--data DIR]",
     "copy the database and keys, even while the daemon runs", cli_backup},
    {"restore", "FILE [--config FILE] [--data DIR]", "unpack a backup into an empty data folder",
     cli_restore},
    {"rotate-key", "[--config FILE] [--data DIR]", "make a new signing key and chain secret for new games",
     cli_rotate_key},
    {"migrate", "[--config FILE] [--data DIR]", "copy a SQLite installation into PostgreSQL", cli_migrate},
};

static void print_overview(FILE *out)
{
    fputs("Chancellor hosts chess variants in Discord, Matrix and the terminal.\n\n"
          "Usage: chancellor COMMAND [ARGUMENTS]\n\n",
          out);
    for (size_t i = 0; i < COUNT_OF(subcommands); i++)
        fprintf(out, "  %-11s %s\n", subcommands[i].name, subcommands[i].about);
    fputs("\n`chancellor COMMAND --help` shows a command's arguments, and `chancellor --version` the "
          "version.\n",
          out);
}

static void print_usage(FILE *out, const struct subcommand *subcommand)
{
    fprintf(out, "Usage: chancellor %s%s%s\n", subcommand->name, *subcommand->arguments ? " " : "",
            subcommand->arguments);
}

static bool asks_for_help(const char *word)
{
    return same_text(word, "--help") || same_text(word, "-h");
}

static enum exit_status run(const struct subcommand *subcommand, int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        if (!asks_for_help(argv[i])) continue;
        print_usage(stdout, subcommand);
        printf("  %s\n", subcommand->about);
        return EXIT_DONE;
    }
    if (sodium_init() < 0) return cli_fail(EXIT_BAD_INPUT, "libsodium found no source of randomness");
    enum exit_status status = subcommand->run(argc, argv);
    if (status == EXIT_USAGE) print_usage(stderr, subcommand);
    return status;
}

static enum exit_status dispatch(int argc, char **argv)
{
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_USAGE;
    }
    if (asks_for_help(argv[1]) || same_text(argv[1], "help")) {
        print_overview(stdout);
        return EXIT_DONE;
    }
    if (same_text(argv[1], "--version")) {
        puts("chancellor " CHANCELLOR_VERSION);
        return EXIT_DONE;
    }
    for (size_t i = 0; i < COUNT_OF(subcommands); i++)
        if (same_text(argv[1], subcommands[i].name)) return run(&subcommands[i], argc - 1, argv + 1);
    return cli_fail(EXIT_USAGE, "there is no command '%s'; `chancellor --help` lists them", argv[1]);
}

int main(int argc, char **argv)
{
    forbid_core_dumps();
    enum exit_status status = dispatch(argc, argv);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == EXIT_DONE)
        status = cli_fail(EXIT_BAD_INPUT, "cannot write the output: %s", strerror(errno));
    return (int)status;
}
