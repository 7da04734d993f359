#include <inttypes.h>
#include <stdio.h>

#include "common/strings.h"
#include "daemon/cli/subcommands.h"
#include "rules/board/moves.h"
#include "rules/fen.h"

/* Few positions could be counted this deep in a lifetime, and it bounds the stack. */
enum { DEEPEST = 40 };

enum exit_status cli_perft(int argc, char **argv)
{
    const char *words[2];
    if (!cli_read_arguments(argc, argv, NULL, words, 2)) return EXIT_USAGE;

    struct position position;
    int halfmoves;
    enum setup_fault fault =
        fen_read(same_word(words[0], "startpos") ? FEN_START : words[0], &position, &halfmoves);
    if (fault) return cli_fail(EXIT_BAD_INPUT, "that FEN is refused: %s", setup_fault_diagnostic(fault));
    int64_t depth;
    if (!read_integer(words[1], 0, DEEPEST, &depth))
        return cli_fail(EXIT_BAD_INPUT, "the depth must be a whole number from 0 to %d", DEEPEST);

    printf("%" PRIu64 "\n", position_perft(&position, (int)depth));
    return EXIT_DONE;
}
