/* A typed message or an interaction on its way to becoming the seam's `struct incoming`. */
#pragma once

#include "adapters/discord/bot.h"

struct arrival {
    struct bot *bot;
    struct arena arena;
    struct incoming message; /* its text is "" until arrival_set_text() */

    struct http_call *download;
    void (*downloaded)(void *context);
    void *context;
};

/* `member` is NULL where Discord gave none. */
struct arrival *arrival_new(struct bot *bot, uint64_t id, struct place place, struct json_object *user,
                            struct json_object *member);
/* Cancels any download. NULL is ignored. */
void arrival_free(struct arrival *arrival);

/* Numbers the text's mentions. `people` is a message's array of mentions, or an interaction's resolved
 * object. */
void arrival_set_text(struct arrival *arrival, const char *text, struct json_object *people);

/* Takes an attachment object, which may be NULL. If it returns true, wait for `downloaded`; either way the
 * message ends up with the file's bytes or the reason why not. */
bool arrival_download(struct arrival *arrival, struct json_object *attachment,
                      void (*downloaded)(void *context), void *context);
