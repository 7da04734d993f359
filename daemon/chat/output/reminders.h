/* Reminders that a game waits for someone. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/games/events.h"

/* Each is for the event of that name. */
void announce_turns_overdue(struct host *host, const struct game_event *event);
void announce_ready_overdue(struct host *host, const struct game_event *event);
void announce_game_idle(struct host *host, const struct game_event *event);

/* For a person whose direct chat has refused their reminder. */
void remind_in_channels(struct host *host, const char *person);

/* What a game that waits for a moderator says of itself. */
void add_moderator_awaited(struct host *host, struct buffer *text, const struct game_row *game);
void announce_moderator_awaited(struct host *host, const struct game_event *event,
                                const struct origin *origin);
