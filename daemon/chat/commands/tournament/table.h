/* The rows of the command table for tournaments. */
#pragma once

#include "daemon/chat/input/command.h"

extern const struct command tournament_commands[];
