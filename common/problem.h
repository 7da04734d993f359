/* Why a call failed, in words for a person. */
#pragma once

#include <stdbool.h>

#include "common/memory.h"

struct problem {
    char text[512];
};

/* Returns false, so that a caller can write `return problem_set(...)`. The arguments may include the
 * problem's own text. */
bool problem_set(struct problem *problem, const char *format, ...) PRINTF_LIKE(2, 3);
