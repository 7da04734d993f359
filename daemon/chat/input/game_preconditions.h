/* Whether the game that was chosen suits the command, and the refusal if it does not. */
#pragma once

#include "daemon/chat/commands.h"

bool expect_fitting_game(struct request *request);
bool expect_player(const struct request *request);
/* Returns false. */
bool refuse_for_want_of_a_game(const struct request *request);

/* Whether the sender moderates one of the game's own channels, and says so there. */
bool moderates_game(const struct request *request);
