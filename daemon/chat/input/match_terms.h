/* The words for a match's length. Its other options are read through tournament_terms.h. */
#pragma once

#include "daemon/chat/input/request.h"

/* Whether `best of 3`, or the like, is next. */
bool is_at_best_of(struct request ahead);
