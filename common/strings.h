/* Small questions about C strings. Letter case is ASCII's, for keywords; unicode.h compares names. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Either may be NULL, which equals only NULL. */
bool same_text(const char *a, const char *b);
bool same_word(const char *a, const char *b); /* in any case */

/* What follows the prefix, or NULL if the text does not begin with it. */
const char *after_prefix(const char *text, const char *prefix);
const char *after_prefix_any_case(const char *text, const char *prefix);

const char *skip_spaces(const char *text);
/* In place; returns the new start. */
char *trim_spaces(char *text);
void make_lower_case(char *text);

/* The whole text as a decimal number within the range. */
bool read_integer(const char *text, int64_t least, int64_t most, int64_t *value);
/* on, yes, true, 1, or their opposites. */
bool read_switch(const char *text, bool *value);

/* Whether one slip of a finger (two in a long word) would turn `word` into `typed`. */
bool is_typo_of(const char *typed, const char *word);

/* "s", unless the count is 1. */
const char *plural(int64_t count);
