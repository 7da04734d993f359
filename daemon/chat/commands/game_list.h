#pragma once

#include "daemon/chat/input/request.h"

/* For a request that has just finished a turn in a direct chat: shows the most urgent game that waits. */
void open_next_game(const struct request *request);
