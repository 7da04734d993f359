/* The words with which two league players agree a time. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/tournaments/appointments.h"

/* For TIMES_OFFERED, TIME_AGREED, TIME_NEARS and TIME_MISSED. */
void add_league_news(struct message_builder *builder, const struct loaded_tournament *tournament,
                     const struct calendar_event *news);
/* How a player's game stands: the agreed time, both offers, and the round's end. */
void add_arrangement(struct message_builder *builder, const struct loaded_tournament *tournament,
                     const struct arrangement *arrangement);
