/* Reading, writing and cutting UTF-8. It needs no library, so rules/ may use it; unicode.h has the rest. */
#pragma once

#include <stdbool.h>

#include "common/buffer.h"

enum { UTF8_REPLACEMENT = 0xFFFD };

/* Reads one character at `*at`, which is before `end`, and moves past it. A bad byte reads as U+FFFD. */
uint32_t utf8_next(const char **at, const char *end);
void utf8_add(struct buffer *out, uint32_t character);
bool utf8_is_valid(const char *text, size_t length);
size_t utf8_count(const char *text, size_t length);

/* The length in bytes of the first `characters` characters. */
size_t utf8_prefix(const char *text, size_t characters);
/* Copies what fits in `size` bytes with the NUL, in whole characters. */
void utf8_copy(char *out, size_t size, const char *text);

/* Adds outside text as valid UTF-8, with LF line ends and no control or direction-override characters
 * but LF and tab. */
void utf8_add_clean(struct buffer *out, const char *text, size_t length);
