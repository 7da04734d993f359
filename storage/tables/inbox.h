/* The ids of messages that have been acted on. */
#pragma once

#include "storage/db.h"

/* Stores the id. False if it was there already. */
bool inbox_admit(struct db *db, const char *message, int64_t now);
bool inbox_has(struct db *db, const char *message);

/* Deletes up to `most` of those handled before that time, and returns how many. */
int64_t inbox_prune(struct db *db, int64_t before, int64_t most);
