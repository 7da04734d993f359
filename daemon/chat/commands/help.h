#pragma once

#include "daemon/chat/input/command.h"

/* Plain `help`. It must fit a phone's screen in every language, so a new command goes under a topic. */
void add_help_overview(const struct request *request, struct message_builder *builder);
/* Explains the command, topic or game that the request's words name. False if they name none. */
bool add_help(struct request *request, struct message_builder *builder);
/* Lists the values that a word in capitals, such as SYSTEM, stands for in the command's usage. */
void add_option_choices(struct buffer *out, const struct command *command);
