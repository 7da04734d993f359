/* The answers to `review`. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/games/events.h"

/* For the REVIEW_ events, whose `reply_to` is a packed origin and then its sender's id. */
void announce_review(struct host *host, const struct game_event *event);
