/* Tells a game's channels that the host has been restored from a backup, and where the game now stands. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/games/events.h"

void announce_restored(struct host *host, const struct game_event *event);
/* Ends the message by asking again for the `ready` or the turn that the game waits for, and sends it. */
void prompt_again(struct host *host, struct message_builder *builder, const struct game_event *event,
                  const struct origin *origin);
