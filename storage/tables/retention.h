/* Deletes what has outlived its retention period. Each call deletes a little, and returns whether it found
 * anything, so that the caller can come back for more. Nothing that is still going on is touched. */
#pragma once

#include "storage/db.h"

/* Games that ended before that date. A tournament goes whole, once its last game is that old. */
bool retention_delete_finished(struct db *db, int64_t before);
/* A community's tournaments, games, ratings and settings, and last of all its mark as removed. A game that it
 * shares with another community stays. */
bool retention_delete_community(struct db *db, const char *community);
