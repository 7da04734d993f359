/* Downloads the file that a message offers, and decrypts it if need be. */
#pragma once

#include "adapters/matrix/client/bot.h"

/* `fault` is a constant unworded phrase for the sender, or NULL. */
typedef void media_downloaded(void *context, struct bytes file, const char *fault);

/* Begins to fetch the file that a message's content offers, and returns NULL; or returns such a phrase. */
const char *media_download(struct bot *bot, struct json_object *content, media_downloaded *done,
                           void *context);
