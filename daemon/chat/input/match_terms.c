/* The options of `tournament create` for matches. */
#include "daemon/chat/input/tournament_terms.h"

const struct term_reader match_terms[] = {{0}};
