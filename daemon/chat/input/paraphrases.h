/* Commands and moves in everyday English: `whose turn is it?`, `I'd like a rematch`, `I'll play d3`. */
#pragma once

#include <stdbool.h>

#include "common/arena.h"

struct paraphrase {
    const char *command; /* as it would be typed after the prefix; NULL if the text is no paraphrase */
    bool needs_yes;      /* it would decide something in a game, so the sender is asked first */
};

struct paraphrase paraphrase_read(struct arena *arena, const char *text);

/* The text without the words and smileys that people put around and between moves. What is left need not be
 * moves. NULL if nothing is left, or nothing was taken out. */
const char *without_filler(struct arena *arena, const char *text);

/* Lower case, with single spaces, and no apostrophes, closing punctuation or closing `please`. */
const char *simplified(struct arena *arena, const char *text);
/* Whether simplified text is one of the phrases, which have commas between them. */
bool is_among(const char *words, const char *phrases);
/* What follows the longest of such phrases that the text begins with; or NULL. */
const char *after_any(const char *text, const char *phrases);
