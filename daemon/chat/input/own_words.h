/* Words that people type in any language on offer, put in the English that the rest of chat reads. Each
 * function returns NULL if it has nothing to change. Safe on any thread. */
#pragma once

#include <stdbool.h>

#include "common/arena.h"

/* A whole message that is an answer or an everyday request: `ja`, `ich gebe auf`. The text may be NULL. */
const char *phrase_in_english(const char *text);
/* The text with the words of moves replaced, as `Springer nach f3` is by `knight to f3`, in the first
 * language that gives something that `fits`. */
const char *move_words_in_english(struct arena *arena, const char *text, bool (*fits)(const char *english));
