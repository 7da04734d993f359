/* An outgoing message as the content of one event. */
#pragma once

#include "adapters/matrix/client/bot.h"

/* Where an event's unencrypted content holds `outgoing.confirmation`. */
#define CONFIRMATION_FIELD "org.chancellor.confirms"

/* The message's picture or file. Its name is NULL if there is neither. */
struct file content_attachment(const struct outgoing *message);

/* `location` is where the enclosure was uploaded; without one, the text and its drawing stand in. With
 * `omits_relation` it is no edit, reply or part of a thread. The caller releases the result. */
struct json_object *content_write(const struct bot *bot, const struct outgoing *message,
                                  struct json_object *location, bool omits_relation);
