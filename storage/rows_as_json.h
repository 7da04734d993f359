/* Rows for people to read, for storage/ alone. */
#pragma once

#include "common/json.h"
#include "storage/query.h"

/* A new array, with an object for each row. A column whose name ends in `_at` is a date, and becomes
 * "2026-01-31T18:00:00Z", or null if it is not above 0. One that begins `is_` becomes true or false. Bytes
 * become text, with a space for each control character. */
struct json_object *rows_as_json(struct rows rows);
