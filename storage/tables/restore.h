/* Marks a database as one that has gone back in time. daemon/host/games/restored.h takes its games on from
 * there. */
#pragma once

#include "storage/db.h"

/* Each open game gets one, due at once. */
#define RESTORED_TIMER "restored"

/* Marks every open game and tournament, and skips the numbers of games and tournaments that may have been
 * given out between the dates `saved` and `now`. */
void restore_mark_games(struct db *db, int64_t saved, int64_t now);
/* Puts that network's timers off until its clock has moved, which it does only once all that was missed has
 * been read. */
void restore_await_network(struct db *db, const char *network);

/* The date of the latest message or game that the database knows of, or 0. */
int64_t restore_last_activity(struct db *db);
