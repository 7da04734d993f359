/* Fetches all that is needed to apply a sync's answer in one go: the gaps in its timelines, the members of
 * rooms where someone has spoken, and the keys of devices that have written to ours. */
#pragma once

#include "adapters/matrix/bot.h"

/* Where in a room's part of the answer its gap's events are put. */
#define GAP_EVENTS "chancellor.gap"

/* `since` is NULL for a first sync. `done` may run before this returns; unless it is told RESULT_DONE, a gap
 * is incomplete, and asking again may help. */
void gather(struct bot *bot, struct json_object *answer, const char *since, result_callback *done,
            void *context);
