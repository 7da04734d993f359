/* What a channel is told of its ladder. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/community/events.h"

void announce_ladder_event(struct host *host, const struct community_event *event,
                           const struct origin *origin);
/* Its game_terms(). */
const char *ladder_terms(struct host *host, const struct ladder_row *ladder);
