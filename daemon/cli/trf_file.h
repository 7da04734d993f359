/* The file that `pair` and `standings` work on. */
#pragma once

#include "daemon/tournament/crosstable.h"

/* Prints any warning, or the reason for a failure, on standard error. The caller frees the table. */
bool cli_read_trf(const char *path, struct crosstable *table);
