/* The part of the migration "names in any case" that SQL cannot do. */
#pragma once

#include "storage/db.h"

void fold_stored_names(struct db *db);
