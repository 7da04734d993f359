/* One form of route, between the published words and ours: `All Cardinal up to 7` is `cardinal 7`. */
#pragma once

#include "rules/army/tokenizer.h"

/* Reads published words, and spells ours. `*bare_distance` is the N of a form with neither `up to` nor
 * `exactly` before it, or 0. */
bool published_route_read(struct army_reader *reader, int *bare_distance);
/* `form` is in our standard spelling. The rules print `Forward Only` for `Forward 1 Only`. */
void published_route_write(struct buffer *out, const char *form, bool is_only);
