/* Takes deleted rows out of the database's files, where they would otherwise linger.
 *
 * SQLite overwrites what is deleted, and drivers/sqlite_gaps.h keeps stray copies out of the file, but old
 * pages stay in the write-ahead log. So the log is emptied. The file is also rebuilt when the daemon stops,
 * in case another program has written to it. PostgreSQL's files are the server's to clean. */
#pragma once

#include "storage/db.h"

/* Call in the transaction that deletes someone's data. The files are cleaned after its commit, and again
 * once the replies that are queued by then, which may name that person, have been sent. */
void erasure_request(struct db *db);

/* On PostgreSQL, also empty the file that `migrate` left in the place of `sqlite_path`. */
void erasure_include_moved_file(struct db *db, const char *sqlite_path);

/* Also delete this file, which may hold what anyone has typed. */
void erasure_include_file(struct db *db, const char *path);

/* For the rest of storage/. These take up what the last run left unfinished; do what is due after a commit;
 * and do the rest before the connection closes. What fails is tried again later, and leaves no trouble. */
void erasure_resume(struct db *db);
void erasure_continue(struct db *db);
void erasure_finish(struct db *db);

/* SQLite's VACUUM, which is too slow for a running host. A failure is logged, and leaves no trouble. */
bool erasure_rebuild_file(struct db *db);
