/* Words the events of host/community/. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/community/events.h"

void announce_community_event(struct host *host, const struct community_event *event,
                              const struct origin *origin);
/* What follows `seek` to find that challenge: "dice 10+5 rated". */
const char *seek_options(struct host *host, const struct game_row *game);
