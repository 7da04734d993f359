/* The words for what the host will not do in a tournament. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/tournaments/refusals.h"

void announce_tournament_refusal(struct host *host, const struct tournament_refusal *refusal,
                                 const struct origin *origin);
