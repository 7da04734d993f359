/* Turns unworded text (sentence.h) into words. A NULL language is English. Safe on any thread. */
#pragma once

#include "common/language.h"
#include "common/sentence.h"

/* Whether the text holds any sentence that has still to be worded. */
bool is_unworded(const char *text);

/* Adds styled text, with each sentence in it worded. */
void word_styled(struct buffer *out, const struct language *language, const char *text);
/* The same without styles, for a label, a picture or a terminal. */
void word_plainly(struct buffer *out, const struct language *language, const char *text);
/* As word_plainly(), in an arena. NULL gives NULL. */
const char *plain_words(struct arena *arena, const struct language *language, const char *text);
/* One sentence, without styles. */
NEVER_NULL const char *worded(struct arena *arena, const struct language *language,
                              const struct sentence *sentence);
