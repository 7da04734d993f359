/* Opens a direct chat with someone who has none with the bot. */
#pragma once

#include "adapters/matrix/client/bot.h"

/* Makes a direct chat, encrypted if it must be or both sides can do that, and invites the person. */
void direct_create(struct bot *bot, const char *user, bool must_encrypt, result_callback *done,
                   void *context);
