/* Commands' options and values as people type them in their own language: `gewertet` for `rated`. */
#pragma once

#include "daemon/chat/input/request.h"

/* What follows a word for `english` in the channel's language or the sender's, if the text begins with one;
 * or NULL. */
const char *after_own_option(const struct request *request, const char *text, const char *english);
/* The same in any language on offer, for the words of dates, which cannot be taken for anything else. */
const char *after_option_in_any_language(const char *text, const char *english);
/* Reads such a word, if it is next. */
bool take_own_option(struct request *request, const char *english);
/* Reads a unit of time in such a language, and gives its English; or NULL. */
const char *take_own_unit(struct request *request);
