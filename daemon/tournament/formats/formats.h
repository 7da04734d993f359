/* The list of tournament formats. */
#pragma once

#include "daemon/tournament/format.h"

/* Both end with NULL, and are in the same order. The names stand apart because a table of commands needs
 * them as a constant. */
extern const struct tournament_format *const tournament_formats[];
extern const char *const tournament_format_names[];

/* NULL if this version has no such format. */
const struct tournament_format *format_of_code(int code);
