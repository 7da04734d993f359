/* The options of `tournament create` for dates, round deadlines and leagues. */
#include "daemon/chat/input/tournament_terms.h"

const struct term_reader calendar_terms[] = {{0}};
