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

/* A message of the adapter's own. */
struct notice {
    const struct room *room;
    const char *subject;           /* optional: tells apart two notices that are otherwise alike */
    const char *text;              /* styled, and worded */
    const char *thread, *reply_to; /* optional event ids */
    bool is_unencrypted;           /* even in an encrypted room */
};

/* It is stored until it has been sent. The caller commits. */
void send_queue_add_notice(struct send_queue *queue, const struct notice *notice);
/* Queues the notices and reactions that were unsent at the last stop. */
void send_queue_resume(struct send_queue *queue);
