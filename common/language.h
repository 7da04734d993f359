/* One language's catalogue. A NULL language is English, the language of the source. */
#pragma once

#include <stdint.h>

#include "common/buffer.h"

struct language;

/* Which plural form a count takes, from 0. */
unsigned language_plural_form(const struct language *language, int64_t count);
/* The translation of a template (with its context, as sentence_marks.h writes them) in that plural form,
 * or NULL if there is none. */
const char *language_find(const struct language *language, struct bytes key, unsigned plural_form);
