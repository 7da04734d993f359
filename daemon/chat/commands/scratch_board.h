/* `try`: a private board on which to play out a line. Nothing on it counts, and nothing judges it. */
#pragma once

#include "daemon/chat/input/request.h"

/* A bare move that follows `try` could be meant for either board. True if it has asked which. */
bool ask_which_board(const struct request *request);
/* While a scratch board is open, a plain `undo` becomes `try back`. */
void redirect_undo_to_scratch_board(struct request *request);
void scratch_board_close(const struct request *request);
