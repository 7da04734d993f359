/* Finding the homeserver. */
#pragma once

#include "adapters/matrix/client/bot.h"

/* Points the bot's API at the configured URL, or else at what the server's name leads to, and checks that a
 * homeserver answers there. It is never refused for good. */
void discover_homeserver(struct bot *bot, result_callback *done, void *context);
