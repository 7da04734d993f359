/* People's reactions to the bot's messages, as actions for the host. */
#pragma once

#include "adapters/matrix/rooms/room.h"

/* Whether the event is a reaction that has a meaning on its message. */
bool reaction_is_choice(const struct bot *bot, const struct room *room, struct json_object *event);

/* Reads such a reaction; the message lacks its times. False if it cannot count, and its sender is then told.
 * In an encrypted room, fetch the sender's device list first. The caller commits. */
bool reaction_parse(struct bot *bot, const struct room *room, struct json_object *event, struct arena *arena,
                    struct incoming *message);
