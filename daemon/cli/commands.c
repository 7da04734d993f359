/* `chancellor commands`: the manual's reference of chat commands, as Markdown. */
#include <stdio.h>

#include "daemon/chat/commands/help.h"
#include "daemon/chat/commands/help_topics.h"
#include "daemon/chat/commands/table.h"
#include "daemon/cli/subcommands.h"

static void add_cell(struct buffer *out, const char *text)
{
    for (; *text; text++)
        buffer_format(out, *text == '|' ? "\\%c" : "%c", *text);
}

static void add_reference_row(struct buffer *out, const struct command *command)
{
    struct arena arena = {0};
    buffer_add_text(out, "| `");
    add_cell(out, plain_words(&arena, NULL, command_form(&arena, command)));
    const char *slash = command->spec.slash ? arena_format(&arena, "`/%s`", command->spec.slash) : "";
    buffer_format(out, "` | %s | %s. ", slash, command->spec.about);
    struct buffer choices = {.arena = &arena};
    add_option_choices(&choices, command);
    if (choices.length > 0)
        add_cell(out, arena_format(&arena, "%s ", plain_words(&arena, NULL, choices.data)));
    if (command->detail) add_cell(out, arena_format(&arena, "%s ", command->detail));
    buffer_add_text(out, "|\n");
    arena_free(&arena);
}

static void write_reference(struct buffer *out)
{
    struct arena arena = {0};
    buffer_add_text(out, "# Commands\n\nType each after `!chess`, or use its slash command on Discord. "
                         "[Playing](playing.md) says which game a command means.\n"
                         "`chancellor commands` writes this page from the command table.\n");
    for (enum topic topic = TOPIC_START; topic < TOPIC_COUNT; topic++) {
        buffer_format(out, "\n## %s\n\n| Command | On Discord | |\n|---|---|---|\n",
                      plain_words(&arena, NULL, help_topic_title(topic)));
        for (size_t i = 0; i < command_count(); i++)
            if (command_at(i)->topic == topic) add_reference_row(out, command_at(i));
    }
    arena_free(&arena);
}

enum exit_status cli_commands(int argc, char **argv)
{
    if (!cli_read_arguments(argc, argv, NULL, NULL, 0)) return EXIT_USAGE;
    struct buffer reference = {0};
    write_reference(&reference);
    fputs(buffer_text(&reference), stdout);
    buffer_free(&reference);
    return EXIT_DONE;
}
