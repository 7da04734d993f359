/* Tells the host that the bot has been added to a room, so that it can introduce itself, or has been removed.
 */
#pragma once

#include "adapters/matrix/rooms/room.h"

/* For a joined room whose state is up to date. It does so once for each accepted invitation, and waits until
 * the bot may speak there. The caller saves the room, and commits. */
void report_added(struct bot *bot, struct room *room);
/* `room` is the id of the channel's first room. The caller commits. */
void report_removed(struct bot *bot, const char *room);
