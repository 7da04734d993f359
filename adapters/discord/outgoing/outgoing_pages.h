/* An outgoing message split into pages that fit Discord, with its upload and any note on missing permissions.
 */
#pragma once

#include "adapters/discord/api/bot.h"
#include "adapters/discord/api/markup.h"

struct outgoing_pages {
    const struct outgoing *message;
    struct arena arena;
    struct pages pages;
    size_t page;        /* the one to send next; the upload and the actions go with the last */
    bool may_be_silent; /* a page that calls on nobody then makes no sound */

    bool is_outside_thread;  /* it says that the bot has yet to be let in */
    struct file *more_files; /* the message's `more_pictures`, which go with its upload */

    bool without_upload;
    uint64_t lacking; /* permissions that it says the bot lacks */
};

/* Sets the pages. Call it again after changing any of the last three fields. */
void outgoing_pages_write(struct outgoing_pages *content, const struct bot *bot);

/* The next page's file, with no name if it has none, and its body, which the caller releases. An edit's body
 * also clears what the old message had. */
struct file outgoing_pages_upload(const struct outgoing_pages *content);
struct json_object *outgoing_pages_body(const struct outgoing_pages *content, bool is_private, bool is_edit);
