/* The words for the host's refusals about games. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/games/refusals.h"

/* `command` is the name of the one that was refused. */
void add_game_refusal(struct message_builder *builder, const struct game_refusal *refusal,
                      const struct actor *actor, const char *command);
