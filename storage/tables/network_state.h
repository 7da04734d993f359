/* Each adapter's own durable values, which mean nothing here. */
#pragma once

#include "common/buffer.h"
#include "storage/db.h"

struct stored_value {
    const char *key;
    struct bytes value;
};

struct stored_values {
    struct stored_value *items;
    size_t count;
};

void network_state_put(struct db *db, const char *network, const char *key, struct bytes value);
void network_state_remove(struct db *db, const char *network, const char *key);
/* In byte order of key. */
struct stored_values network_state_find(struct db *db, const char *network, const char *prefix);
