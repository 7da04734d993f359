/* A typed message or an interaction while it is being turned into a `struct incoming`. */
#pragma once

#include "adapters/discord/api/bot.h"

struct discord_incoming {
    struct bot *bot;
    struct arena arena;
    struct incoming message; /* its text is "" until discord_incoming_set_text() */

    struct http_call *download;
    void (*downloaded)(void *context);
    void *context;
};

/* `member` is NULL where Discord gave none. */
struct discord_incoming *discord_incoming_new(struct bot *bot, uint64_t id, struct place place,
                                              struct json_object *user, struct json_object *member);
/* Cancels any download. NULL is ignored. */
void discord_incoming_free(struct discord_incoming *pending);

/* Numbers the text's mentions. `people` is a message's array of mentions, or an interaction's resolved
 * object. */
void discord_incoming_set_text(struct discord_incoming *pending, const char *text,
                               struct json_object *people);

/* Takes an attachment object, which may be NULL. If it returns true, wait for `downloaded`; either way the
 * message ends up with the file's bytes or the reason why not. */
bool discord_incoming_download(struct discord_incoming *pending, struct json_object *attachment,
                               void (*downloaded)(void *context), void *context);
