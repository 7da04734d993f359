/* Sends the outbox's messages: finds the room, uploads, shares keys, posts, and gives the receipt. */
#pragma once

#include "adapters/matrix/rooms/room.h"

struct send_queue *send_queue_new(struct bot *bot);
void send_queue_free(struct send_queue *queue);

void send_queue_add(struct send_queue *queue, const struct outgoing *message);
/* Hands every message back to the outbox, to be offered again. */
void send_queue_postpone(struct send_queue *queue);
/* Rooms have changed, or have become known. */
void send_queue_wake(struct send_queue *queue);

/* The adapter's own reply to an event, in styled text. It is stored until it has been sent; the caller
 * commits. */
void send_queue_add_notice(struct send_queue *queue, const struct room *room, struct json_object *event,
                           const char *text);
/* Queues the notices that were unsent at the last stop. */
void send_queue_resume_notices(struct send_queue *queue);
