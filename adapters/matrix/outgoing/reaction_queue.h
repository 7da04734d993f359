/* The reactions that the bot puts on its own messages, for people to tap. A server counts them as it does
 * messages, so under a rate limit they go only while some of the allowance is spare, and may lapse. */
#pragma once

#include "adapters/matrix/outgoing/send_rate.h"
#include "adapters/matrix/rooms/room.h"

/* `rate` is the one that messages go by, and must outlast the queue. */
struct reaction_queue *reaction_queue_new(struct bot *bot, struct send_rate *rate);
void reaction_queue_free(struct reaction_queue *queue);
/* Queues those that were unsent at the last stop. */
void reaction_queue_resume(struct reaction_queue *queue);

/* Queues the symbols of a message that was posted as `event`. The caller commits. */
void reaction_queue_add(struct reaction_queue *queue, const struct room *room, const char *event,
                        const struct outgoing *message);
