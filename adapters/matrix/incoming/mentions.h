/* Finds whom a message names: by a pill, by a typed user id, or by "@name" if one member alone fits. */
#pragma once

#include "adapters/matrix/rooms/room.h"

/* Fills in the message's kind, text and mentions from `body`, which has lost any quoted reply. */
void mentions_read(const struct bot *bot, const struct room *room, struct json_object *content,
                   const char *body, struct arena *arena, struct incoming *message);
