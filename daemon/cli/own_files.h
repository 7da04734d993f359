/* The puzzles and languages that an operator has added to the data folder, for `backup` and `restore`. */
#pragma once

#include "storage/snapshot.h"

/* A file that cannot be read is logged and left out, so that the games are still saved. */
struct carried_files own_files_read(struct arena *arena, const char *data_folder);

/* A file that is there already is left as it is. */
bool own_files_write(struct arena *arena, const char *data_folder, struct carried_files files,
                     struct problem *problem);
