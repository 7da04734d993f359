/* The key by which a saved army is looked up. */
#pragma once

#include "common/arena.h"

/* The name in one case, with single spaces and without quotes or punctuation. A change to it needs a
 * migration. */
const char *army_key(struct arena *arena, const char *name);
