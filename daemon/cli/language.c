/* `chancellor language`: checks a translation as the daemon does when it loads it. */
#include <stdio.h>

#include "adapters/discord/api/slash_languages.h"
#include "common/files.h"
#include "common/language.h"
#include "daemon/chat/commands/table.h"
#include "daemon/cli/subcommands.h"

enum exit_status cli_language(int argc, char **argv)
{
    if (argc != 2) return cli_fail(EXIT_USAGE, "name one file");
    struct problem problem;
    struct language *language = language_read_file(argv[1], &problem);
    if (!language) return cli_fail(EXIT_BAD_INPUT, "%s is not used: %s", argv[1], problem.text);
    size_t refused = language_refused_count(language) + slash_language_check(language, command_specs());
    printf("%s (%s): %zu translations read, %zu refused\n", language_name(language), language_code(language),
           language_entry_count(language), refused);
    language_free(language);
    return refused > 0 ? EXIT_BAD_INPUT : EXIT_DONE;
}
