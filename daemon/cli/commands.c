#include <stdio.h>

#include "daemon/chat/commands/help.h"
#include "daemon/cli/subcommands.h"

enum exit_status cli_commands(int argc, char **argv)
{
    if (!cli_read_arguments(argc, argv, NULL, NULL, 0)) return EXIT_USAGE;
    struct buffer reference = {0};
    write_command_reference(&reference);
    fputs(buffer_text(&reference), stdout);
    buffer_free(&reference);
    return EXIT_DONE;
}
