/* Joining and declining. A sync shows an invitation once, so the answer is stored until it has been given. */
#pragma once

#include "adapters/matrix/rooms/room.h"

/* Repeats the joins and refusals that were unfinished at the last stop. */
void invites_resume(struct bot *bot);

/* `events` is the invitation's stripped state. */
void invites_answer(struct bot *bot, const char *room, struct json_object *events);
/* Tries to join the room that has replaced this one. `upgrader` did that, and so has a server in it. */
void invites_follow(struct bot *bot, const struct room *room, const char *upgrader);
/* Leaves a room that the bot is in. A later sync shows that it has. */
void invites_leave(struct bot *bot, const char *room);
