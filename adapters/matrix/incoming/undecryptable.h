/* Tells a room about a message that was given up on, without repeating itself. The caller commits. */
#pragma once

#include "adapters/matrix/rooms/room.h"

/* Asks the sender to send it again or, if it came through a bridge, says why that would not help. */
void undecryptable_explain(struct bot *bot, const struct room *room, struct json_object *event);
/* The sender has been read again, so a later failure is worth telling. */
void undecryptable_clear(struct bot *bot, const struct room *room, const char *sender);
/* Drops what is stored about these rooms, which are keys of the table. */
void undecryptable_forget_rooms(struct bot *bot, struct table *rooms);
