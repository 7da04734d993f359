/* Applies a sync response, all within one turn of the loop, and so within one transaction. */
#pragma once

#include "adapters/matrix/client/bot.h"

/* The response has been through sync_prefetch(). The messages of a first sync are history, and are not acted
 * on. */
void timeline_apply(struct bot *bot, struct json_object *response, bool is_first);

/* Whether the events hold the bot's invitation. */
bool timeline_has_own_invitation(const struct bot *bot, struct json_object *events);
/* How many of the events go up to and include the bot's last joining of the room; 0 if none is that. */
size_t timeline_own_join(const struct bot *bot, struct json_object *events);
