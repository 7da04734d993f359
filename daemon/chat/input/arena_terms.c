/* The options of `tournament create` for arenas. */
#include "daemon/chat/input/tournament_terms.h"

const struct term_reader arena_terms[] = {{0}};
