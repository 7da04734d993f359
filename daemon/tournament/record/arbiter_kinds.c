/* The options and acts of an arbiter's powers, points and tie-breaks. */
#include "daemon/tournament/record/kinds.h"

const struct record_kinds arbiter_kinds = {.options = NULL, .acts = NULL};
