/* The adapter's durable values, each a JSON document, and the one batch that is being filled.
 *
 * A change shows at once and goes to disk with the next commit, together with whatever messages and receipts
 * were added to the batch meanwhile. So all that is done in one turn of the loop is one transaction. */
#pragma once

#include "adapters/network.h"
#include "common/json.h"

/* A value whose key begins so is encrypted under the newest of the state keys, which are not in the database.
 */
#define SEALED "sealed/"

struct store;

/* With no port it is only for reading. A value that cannot be unsealed counts as lost, and one that was
 * sealed under an older key is sealed again. The keys must outlast the store. */
struct store *store_open(struct port *port, const struct state_keys *keys, const struct state_entry *entries,
                         size_t count);
/* Commits what is left. */
void store_close(struct store *store);

/* For when there is a new key. The caller commits. */
void store_reseal(struct store *store);

bool store_has(const struct store *store, const char *key);
/* NULL if there is none. The caller releases it. */
struct json_object *store_get(const struct store *store, const char *key);
/* The value stays the caller's. */
void store_put(struct store *store, const char *key, struct json_object *value);
void store_remove(struct store *store, const char *key);
void store_remove_all(struct store *store, const char *prefix);

/* Removes those for which `is_unwanted` is true. Its arguments are as for store_each(). */
void store_remove_if(struct store *store, const char *prefix,
                     bool (*is_unwanted)(void *context, const char *name, struct json_object *value),
                     void *context);

/* A value that is one string. The result lives in the arena. */
const char *store_get_text(const struct store *store, struct arena *arena, const char *key);
void store_put_text(struct store *store, const char *key, const char *text);

/* `name` is the key without the prefix, and `value` is lent. `visit` may not change the store. */
void store_each(const struct store *store, const char *prefix,
                void (*visit)(void *context, const char *name, struct json_object *value), void *context);

struct batch *store_batch(struct store *store);
/* `stored`, which may be NULL, runs once this and all before it are on disk. */
void store_commit(struct store *store, void (*stored)(void *context), void *context);
/* No `stored` that was given so far will run. */
void store_forget_callbacks(struct store *store);

struct store_key {
    char text[640];
};

/* For keys made of ids, whose lengths are bounded. */
struct store_key store_key(const char *format, ...) PRINTF_LIKE(1, 2);
