/* Turns a room event into the host's `struct incoming`. */
#pragma once

#include "adapters/matrix/rooms/room.h"

struct relation {
    const char *thread, *reply_to; /* event ids, or NULL */
    bool is_edit_or_reaction;      /* an edit or a reaction, and so never a command */
};

/* From the event as it came, since a relation is never encrypted. */
struct relation event_relation(struct json_object *event);

/* When the homeserver received the event, by this machine's clock. */
int64_t event_received_at(const struct bot *bot, struct json_object *event);

/* Whether the content offers a file. */
bool content_has_file(struct json_object *content);

/* `content` is the event's, decrypted. False if it is nothing that a person said: a notice, an emote, a file
 * with no caption, or something malformed. The message lacks its time and attachment. */
bool message_parse(const struct bot *bot, const struct room *room, struct json_object *event,
                   struct json_object *content, struct arena *arena, struct incoming *message);
