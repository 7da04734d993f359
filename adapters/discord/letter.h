/* One outgoing message in Discord's terms: its pages, its upload, and what the bot may not do with it. */
#pragma once

#include "adapters/discord/bot.h"
#include "adapters/discord/markup.h"

struct letter {
    const struct outgoing *message;
    struct arena arena;
    struct pages pages;
    size_t page; /* the one to send next; the upload and the actions go with the last */

    bool without_upload;
    uint64_t lacking; /* permissions that it says the bot lacks */
};

/* Sets the pages. Call it again after changing either of the last two fields. */
void letter_write(struct letter *letter, const struct bot *bot);

/* The next page's file, with no name if it has none, and its body, which the caller releases. An edit's body
 * also clears what the old message had. */
struct file letter_upload(const struct letter *letter);
struct json_object *letter_body(const struct letter *letter, bool is_private, bool is_edit);
