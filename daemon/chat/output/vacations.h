/* The news of a vacation, for its taker and their opponents. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/games/events.h"

/* For VACATION_CHANGED. */
void announce_vacation(struct host *host, const struct game_event *event, const struct origin *origin);
void add_vacation_allowance(struct host *host, struct buffer *text, const char *person);
