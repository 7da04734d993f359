/* Tells a game's channels that its clocks have been paused, resumed or given time. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/games/events.h"

void announce_official_clocks(struct host *host, const struct game_event *event, const struct origin *origin);
/* A line with the reason that an official gave, unless that is NULL. */
void add_reason(struct buffer *text, const char *reason);
