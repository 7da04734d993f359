/* A reply's `confirmation` (see adapters/message.h) is kept as the id of its first row of buttons, which
 * Discord stores and never shows. A reply without buttons confirms nothing.
 *
 * A merged message keeps one in each row, and the id of that row's first control says which message it is
 * for. */
#pragma once

#include "adapters/message.h"
#include "common/json.h"

/* `body` has its components already. */
void confirmation_write(struct json_object *body, const struct outgoing *message);

/* What the bot's first confirming reply to `message` says, among a page of messages that is newest first. 0
 * if there is none, or the message has been edited. */
uint32_t confirmation_find(struct json_object *page, struct json_object *message, uint64_t bot);
