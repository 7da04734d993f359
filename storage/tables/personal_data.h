/* All that is held on one person. docs/operators/privacy.md lists the tables, and a test compares the two. */
#pragma once

#include "common/json.h"
#include "storage/db.h"

/* A new object, with that person's rows under the name of each table that can hold any. It leaves out the
 * host's secrets, and what other people have not shown them. */
struct json_object *personal_data(struct db *db, const char *person);
