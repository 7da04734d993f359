/* How a tournament ended, and who won. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/tournaments/events.h"

/* For TOURNAMENT_ENDED. */
void add_finish(struct message_builder *builder, const struct tournament_event *event);
/* The winners in words, and the table or bracket as the message's drawing. */
void add_outcome(struct message_builder *builder, const struct loaded_tournament *tournament);
