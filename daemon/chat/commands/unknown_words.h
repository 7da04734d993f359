/* Answers to misspelt commands, small talk and questions in plain words. */
#pragma once

#include "daemon/chat/input/command.h"

/* For a message that is meant for us, and names no command. */
void help_with_unknown(struct request *request);
