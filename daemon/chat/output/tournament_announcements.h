/* Tells a tournament's channel what has happened in it. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/tournaments/events.h"

/* `origin` is the message that led to the event, or NULL. It is answered only if it asked for just that. */
void announce_tournament_event(struct host *host, const struct tournament_event *event,
                               const struct origin *origin);

/* The words to go before the ending of a game that this event has ended. */
NEVER_NULL struct message_builder *
why_tournament_ended_game(struct host *host, const struct tournament_event *cause, int64_t game);

/* To the tournament's channel, and also to the origin if that is elsewhere. */
void send_to_tournament(const struct loaded_tournament *tournament, const struct message_builder *builder,
                        const struct origin *origin);
