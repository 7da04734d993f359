/* `set turns dm`: a copy of each turn's message, in the direct chat of whoever is to act. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/actor.h"
#include "daemon/render/scene.h"

/* So that a turn which is told there anyway is not told twice. */
void note_direct_chat(struct host *host, const struct actor *actor);
/* That channel, or NULL. */
const char *direct_chat_of(struct host *host, const char *person);
void send_turn_directly(struct host *host, struct message_builder *builder, const struct scene *scene,
                        const struct game_row *game, const struct origin *origin);
