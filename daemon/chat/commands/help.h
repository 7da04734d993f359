#pragma once

#include "daemon/chat/input/command.h"

/* For a message that is meant for us, and names no command. */
void help_with_unknown(struct request *request);

/* The manual's reference of commands, as Markdown. */
void write_command_reference(struct buffer *out);
