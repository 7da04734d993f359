/* Uploads pictures and files to the homeserver's media repository, encrypted where the room is. */
#pragma once

#include "adapters/matrix/client/bot.h"

/* Learns, in the background, how large a file the server takes. */
void media_ask_limit(struct bot *bot);

/* `location` holds the member, `url` or `file`, by which a message names the upload. It is lent, and NULL on
 * failure. */
typedef void media_uploaded(void *context, struct json_object *location, const char *why);

struct upload {
    const struct file *file;
    bool is_encrypted;
    bool is_urgent; /* a turn is waiting, and has its text to fall back on */
};

/* `done` may run before this returns. */
void media_upload(struct bot *bot, const struct upload *upload, media_uploaded *done, void *context);
