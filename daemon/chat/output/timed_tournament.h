/* The messages of a tournament that runs for a fixed time, where they differ from those of one in rounds. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/tournaments/events.h"

/* False if the event is to be told as for any tournament. */
bool announce_timed_event(const struct tournament_event *event, const struct origin *origin);
/* The first line of a new game's message. */
void add_timed_occasion(struct message_builder *builder, const struct loaded_tournament *tournament,
                        const struct game_row *game);
/* What comes before the winners. */
void add_time_up(struct message_builder *builder, const struct tournament_event *event);
