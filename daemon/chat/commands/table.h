/* The command table. It gives the parser, `help`, slash commands and the manual's reference. */
#pragma once

#include "daemon/chat/input/command.h"

/* Every row's spec, ending with NULL. Any thread. */
const struct command_spec *const *command_specs(void);
size_t command_count(void);
const struct command *command_at(size_t index);
/* The command with the longest name or alias that the text begins with, and what follows it. */
const struct command *command_read(const char *text, const char **rest);
const struct command *command_named(const char *name);
/* The text with the command that it begins with renamed in English, if it has the name that the language
 * gives it as a slash command; or NULL. */
const char *command_in_english(struct arena *arena, const struct language *language, const char *text);
/* One whose name is a slip of the finger away from the word, or NULL. */
const struct command *command_misspelt(const char *word);
