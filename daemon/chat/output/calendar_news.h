/* Messages about a tournament's dates: its start, its series, its rounds' deadlines and its league games. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/tournaments/calendar_events.h"

void announce_calendar_news(struct host *host, const struct tournament_event *event,
                            const struct origin *origin);
/* Why a game was ended at its round's deadline. */
void add_settlement(struct message_builder *builder, const struct tournament_event *cause);
/* The lines of an invitation about its series, check-in and deadlines. */
void add_calendar_terms(struct message_builder *builder, const struct loaded_tournament *tournament);
