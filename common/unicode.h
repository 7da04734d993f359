/* Letter case, width and encodings in every script, from libunistring. rules/ must not call these: it is
 * built without that library. Text is UTF-8. */
#pragma once

#include <stdbool.h>

#include "common/arena.h"
#include "common/buffer.h"

/* The form in which names are compared: one case, and accents composed. Letters that only look alike stay
 * apart. */
NEVER_NULL char *fold_case(struct arena *arena, const char *text);

/* These ignore what fold_case() removes. In same_name(), either may be NULL, which equals only NULL. */
bool same_name(const char *a, const char *b);
int compare_names(const char *a, const char *b);
bool name_contains(const char *text, const char *part);
/* What follows the first `length` bytes of `name`, or NULL if the text does not begin with them. */
const char *after_name(const char *text, const char *name, size_t length);
/* The same, but the text may leave out the name's accents, or write ä, ö and ü as ae, oe and ue. It may not
 * add any, since Spanish `sí` is not `si`. */
const char *after_spelling(const char *text, const char *name, size_t length);

/* The end of the first thing that a reader takes for one character: a letter with its accents, or a whole
 * emoji. */
const char *after_grapheme(const char *text, const char *end);

/* How many columns of a fixed-width font the text takes. */
int text_columns(const char *text);
/* Adds the text, cut or padded with spaces to exactly that many columns. */
void add_padded(struct buffer *out, const char *text, int columns, bool to_the_right);

/* Adds a saved file's text as UTF-8, with LF line ends and no byte-order mark. A mark at its start makes it
 * UTF-16 or UTF-32. Otherwise it is UTF-8 if it can be, and Windows-1252 if not. */
void add_decoded_file(struct buffer *out, struct bytes file);
