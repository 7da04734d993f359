#pragma once

#include "daemon/record/record.h"

/* Adds the report on a record that has passed every check. `key_given`: it matched the reader's key. */
void verdict_write(struct buffer *out, const struct record *record, bool key_given);
