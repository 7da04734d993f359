/* The ids of messages that have been acted on. */
#pragma once

#include "storage/db.h"

/* Notes the message, and returns false if it had been noted before. */
bool inbox_admit(struct db *db, const char *message, int64_t now);

/* Forgets up to `most` of those handled before that time, and returns how many. */
int64_t inbox_prune(struct db *db, int64_t before, int64_t most);
