/* The words of a command that name its game. */
#pragma once

#include "daemon/chat/input/request.h"

/* Takes #12, and a button's ^MOMENT and ~OFFER, out of the words. */
void take_game_marks(struct request *request);
/* As in `accept 12`, `history game 12` or `resign # 12`. */
void take_plain_number(struct request *request);
/* An invitation's code, or NULL. */
const char *take_code(struct request *request);
