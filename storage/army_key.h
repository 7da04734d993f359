/* The key by which a saved army is looked up. */
#pragma once

#include "common/arena.h"

/* The name in one case, with single spaces and without quotes or punctuation. A change to it needs a
 * migration. */
const char *army_key(struct arena *arena, const char *name);
/* The same with its case kept. */
const char *army_bare_name(struct arena *arena, const char *name);

/* The mark that begins a word such as #1 in a key or a bare name, or '\0'. In a command, that word would be
 * taken for a game's number or a button's guard. */
char army_name_mark(const char *bare_name);
