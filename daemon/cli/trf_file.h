/* The file that `pair` and `standings` work on. */
#pragma once

#include "daemon/tournament/trf/trf.h"

/* Prints any warning, or the reason for a failure, on standard error. The caller frees the table. */
bool cli_read_trf(const char *path, enum trf_purpose purpose, struct crosstable *table);
