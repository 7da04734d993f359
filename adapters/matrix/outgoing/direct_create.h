/* Opens a direct chat with someone who has none with the bot. */
#pragma once

#include "adapters/matrix/client/bot.h"

/* Makes a direct chat, encrypted if both sides can do that, and invites the person. */
void direct_create(struct bot *bot, const char *user, result_callback *done, void *context);
