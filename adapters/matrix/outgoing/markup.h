/* Styled text as a message's plain body, its HTML and its mentions. */
#pragma once

#include "adapters/matrix/client/bot.h"

/* `drawing` follows the text as a block. `description` goes in the plain body alone, which is what clients
 * give a screen reader for a picture. Both may be NULL. The caller releases the result, which has `body`,
 * `format`, `formatted_body` and `m.mentions`. */
struct json_object *markup_content(const struct bot *bot, const char *text, const char *drawing,
                                   const char *description);

/* Whether that result notifies anyone. */
bool markup_notifies(struct json_object *content);
bool markup_mentions(struct json_object *content, const char *user);
