#pragma once

#include "daemon/chat/input/request.h"

/* The request's game as it stands, as `board` shows it to the sender. */
NEVER_NULL struct message_builder *board_message(struct request *request);
