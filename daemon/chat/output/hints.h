/* The answer to `hint`. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/games/events.h"

/* For HINT_FOUND, whose `reply_to` is a packed origin and then its sender's id. */
void announce_hint(struct host *host, const struct game_event *event);
