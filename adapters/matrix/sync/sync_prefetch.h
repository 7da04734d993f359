/* Fetches all that is needed to apply a sync response in one go: the gaps in its timelines, the members of
 * rooms where someone has spoken, and the keys of devices that have written to ours. */
#pragma once

#include "adapters/matrix/client/bot.h"

/* Where in a room's part of the response its gap's events are put. */
#define GAP_EVENTS "chancellor.gap"

/* `since` is NULL for a first sync. `done` may run before this returns; unless it is told RESULT_DONE, a gap
 * is incomplete, and asking again may help. */
void sync_prefetch(struct bot *bot, struct json_object *response, const char *since, result_callback *done,
                   void *context);
