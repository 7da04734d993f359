/* Whether the game that was chosen suits the command, and the refusal if it does not. */
#pragma once

#include "daemon/chat/input/command.h"

/* The host checks again. Asking it first lets a handler read its words against a game that fits. */
bool expect_fitting_game(const struct request *request);
/* Returns false. */
bool refuse_for_want_of_a_game(const struct request *request);
