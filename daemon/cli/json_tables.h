/* Prints a JSON object for a person at a terminal. */
#pragma once

#include "common/json.h"

/* Plain members come first, a line each. Then each list of objects is a table. */
void print_as_tables(struct json_object *answer);
