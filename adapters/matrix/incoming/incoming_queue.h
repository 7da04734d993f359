/* Hands people's messages to the host. One that lacks its key or its attachment is parked in the store, so
 * that it neither holds up the sync nor is lost in a crash. */
#pragma once

#include "adapters/matrix/rooms/room.h"

struct incoming_queue *incoming_queue_new(struct bot *bot);
/* NULL is ignored. */
void incoming_queue_free(struct incoming_queue *queue);

/* Takes any event that is not state. The caller commits. */
void incoming_queue_add(struct incoming_queue *queue, struct room *room, struct json_object *event);
/* Tries the parked messages again, as when keys may have come. The caller commits. */
void incoming_queue_retry(struct incoming_queue *queue);
