/* The options and acts of matches. */
#include "daemon/tournament/record/kinds.h"

const struct record_kinds match_kinds = {.options = NULL, .acts = NULL};
