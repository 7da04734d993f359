/* Direct chats: rooms that began as one, and hold the bot and one other person. */
#pragma once

#include "adapters/matrix/rooms/room.h"

/* Takes in an m.room.member event. */
void direct_apply_member(const struct bot *bot, struct room *room, struct json_object *event);

/* Works out the room's partner, after its members may have changed. */
void direct_update_partner(struct bot *bot, struct room *room);

/* The last direct chat with this person. It may not have shown in a sync yet, or one of the two may have
 * left it. NULL if there has never been one. */
struct room *direct_room(struct bot *bot, const char *user);
/* Whether the bot has only just opened that chat, so that the invitation will do as a notification. */
bool direct_is_new(const struct bot *bot, const char *user);

/* Records a direct chat that the bot has just created. */
void direct_add_created(struct bot *bot, const char *user, const char *id);
