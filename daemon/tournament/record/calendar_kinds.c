/* The options and acts of dates, round deadlines and leagues. */
#include "daemon/tournament/record/kinds.h"

const struct record_kinds calendar_kinds = {.options = NULL, .acts = NULL};
