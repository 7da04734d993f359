/* Turns a room event into the host's `struct incoming`. */
#pragma once

#include "adapters/matrix/rooms/relation.h"
#include "adapters/matrix/rooms/room.h"

/* Whether the content offers a file. */
bool content_has_file(struct json_object *content);

/* Who sent the event, and where, as a message with no text. */
struct incoming message_envelope(const struct bot *bot, const struct room *room, struct json_object *event,
                                 struct arena *arena);

/* `content` is the event's, decrypted. False if it is nothing that a person said: a notice, an emote, a file
 * with no caption, or something malformed. The message lacks its time and attachment. */
bool message_parse(const struct bot *bot, const struct room *room, struct json_object *event,
                   struct json_object *content, struct arena *arena, struct incoming *message);
