/* Pills: the links to people in a message's HTML. */
#pragma once

#include "common/buffer.h"

enum { MOST_MENTIONS = 16 };

struct pill {
    const char *user;
    const char *label;
    size_t earlier; /* how often the label stands as a word before the pill */
};

struct pills {
    struct pill items[MOST_MENTIONS];
    size_t count;
};

/* Leaves out those in a quoted reply. */
struct pills pills_read(struct arena *arena, const char *html);

/* The user that a link leads to, or NULL. */
const char *pill_target(struct arena *arena, const char *url, size_t length);

/* Where `word` next stands whole in `text`, from `from` on; or NULL. */
const char *next_whole_word(const char *text, const char *from, const char *word);
