/* A backup is a SQLite database, then the key file, then one line of fixed width:
 *
 *     chancellor backup 1 MADE KEYS SHA256
 *
 * MADE is in Unix milliseconds and KEYS is the key file's length, each of 16 digits. The hash is of every
 * byte before it. */
#pragma once

#include "common/buffer.h"
#include "common/problem.h"

enum { LARGEST_KEYS = 1 << 20 };

/* Turns the database that is open as `fd` into a backup. */
bool backup_seal(int fd, struct bytes keys, int64_t made, struct problem *problem);

/* Whether the file ends as a backup does. */
bool backup_is_one(int fd);

/* Checks the backup while writing its database to `database`, unless that is -1. After a failure what was
 * written is of no use.
 */
bool backup_unpack(int fd, int database, struct buffer *keys, int64_t *made, struct problem *problem);
