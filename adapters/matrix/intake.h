/* Hands people's messages to the host. One that lacks its key or its attachment is parked in the store, so
 * that it neither holds up the sync nor is lost in a crash. */
#pragma once

#include "adapters/matrix/room.h"

struct intake *intake_new(struct bot *bot);
/* NULL is ignored. */
void intake_free(struct intake *intake);

/* Takes any event that is not state. The caller commits. */
void intake_take(struct intake *intake, struct room *room, struct json_object *event);
/* Tries the parked messages again, as when keys may have come. The caller commits. */
void intake_review(struct intake *intake);
