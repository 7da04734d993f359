/* The options of `tournament create` for an arbiter's settings, points and tie-breaks. */
#include "daemon/chat/input/tournament_terms.h"

const struct term_reader arbiter_terms[] = {{0}};
