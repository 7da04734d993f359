/* The public halves of the keys that games have been played under, so that a wrong key file is noticed. */
#pragma once

#include "storage/db.h"

struct host_keys {
    const char **public_keys; /* in hex, by generation from 1 */
    size_t count;
};

struct host_keys host_keys_find(struct db *db);
void host_key_add(struct db *db, int64_t generation, const char *public_key);
