/* An outgoing message as the content of one event. */
#pragma once

#include "adapters/matrix/rooms/room.h"

/* Where an event's unencrypted content holds `outgoing.confirmation`. */
#define CONFIRMATION_FIELD "org.chancellor.confirms"

/* The message's picture or file. Its name is NULL if there is neither. */
struct file content_attachment(const struct outgoing *message);

/* Where captions are avoided, a message with an attachment is two events. */
enum content_part { PART_WHOLE, PART_ATTACHMENT, PART_WORDS };

struct content_plan {
    const struct room *room;
    enum content_part part;
    struct json_object *location; /* of the upload; without one, the text and its drawing stand in */
    bool omits_relation;          /* it is no edit, reply or part of a thread */
};

/* The caller releases the result. */
struct json_object *content_write(const struct bot *bot, const struct outgoing *message,
                                  struct content_plan plan);
