/* Turns what a use case has returned into messages. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/result.h"

/* Tells each event where it belongs. `origin` is the message that caused them, or NULL. */
void announce_events(struct host *host, struct host_events events, const struct origin *origin);
