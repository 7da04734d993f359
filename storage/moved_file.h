/* The SQLite file that `migrate` leaves behind. It is renamed, so that nothing can play on it, and emptied
 * once it is no longer needed as a way back. The name stays, to show where the games have gone. */
#pragma once

#include "common/problem.h"

/* The new name of the file at `sqlite_path`. The caller frees it. */
NEVER_NULL char *moved_file_path(const char *sqlite_path);

/* No connection may be writing to the file. */
bool moved_file_make(const char *sqlite_path, struct problem *problem);

/* For a file that may hold games which PostgreSQL lacks. It takes the name `kept`, which is never emptied,
 * and an empty file marks the move. */
bool moved_file_keep(const char *sqlite_path, const char *kept, struct problem *problem);

/* True also if there is none. */
bool moved_file_empty(const char *sqlite_path, struct problem *problem);
