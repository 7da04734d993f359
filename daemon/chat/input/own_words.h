/* Words that people type in their own language, put in the English that the rest of chat reads. Each function
 * takes NULL for English, and returns NULL if it has nothing to change. Safe on any thread. */
#pragma once

#include "common/language.h"

/* A whole message that is an answer or an everyday request: `ja`, `ich gebe auf`. */
const char *phrase_in_english(const struct language *language, const char *text);
/* The text with the words of moves replaced: `Springer nach f3` is `knight to f3`. */
const char *move_words_in_english(struct arena *arena, const struct language *language, const char *text);
