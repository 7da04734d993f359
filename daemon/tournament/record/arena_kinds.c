/* The options and acts of arenas. */
#include "daemon/tournament/record/kinds.h"

const struct record_kinds arena_kinds = {.options = NULL, .acts = NULL};
