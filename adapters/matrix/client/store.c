#include "adapters/matrix/client/store.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

#include "common/log.h"
#include "common/strings.h"
#include "common/table.h"

/* A sealed value is a version, a nonce, and XChaCha20-Poly1305 with the entry's key as associated data. */
enum {
    SEAL_VERSION = 1,
    SEAL_HEADER = 1 + crypto_aead_xchacha20poly1305_ietf_NPUBBYTES,
    SEAL_OVERHEAD = SEAL_HEADER + crypto_aead_xchacha20poly1305_ietf_ABYTES,
};

struct commit {
    LIST_ENTRY(commit) link;
    void (*stored)(void *context);
    void *context;
};

struct store {
    struct port *port;
    const struct state_keys *keys;
    struct table values;  /* as JSON text */
    struct table changed; /* keys alone, so that a value is written once however often it changes */
    struct batch *batch;
    LIST_HEAD(, commit) commits;
};

static void put_sealed(struct store *store, const char *key, const char *text)
{
    size_t length = strlen(text);
    uint8_t *sealed = allocate(length + SEAL_OVERHEAD, 1);
    sealed[0] = SEAL_VERSION;
    randombytes_buf(sealed + 1, SEAL_HEADER - 1);
    crypto_aead_xchacha20poly1305_ietf_encrypt(sealed + SEAL_HEADER, NULL, (const uint8_t *)text, length,
                                               (const uint8_t *)key, strlen(key), NULL, sealed + 1,
                                               store->keys->items[store->keys->count - 1]);
    batch_put_state(store_batch(store), key, (struct bytes){sealed, length + SEAL_OVERHEAD});
    free(sealed);
}

/* NULL if no key opens it. Unless the newest does, the entry is marked to be written again or removed. */
static char *unseal(struct store *store, const char *key, struct bytes sealed)
{
    bool is_well_formed = sealed.length >= SEAL_OVERHEAD && sealed.data[0] == SEAL_VERSION;
    uint8_t *text = allocate(sealed.length + 1, 1);
    for (uint32_t i = store->keys->count; is_well_formed && i-- > 0;) {
        if (crypto_aead_xchacha20poly1305_ietf_decrypt(
                text, NULL, NULL, sealed.data + SEAL_HEADER, sealed.length - SEAL_HEADER,
                (const uint8_t *)key, strlen(key), sealed.data + 1, store->keys->items[i]) != 0)
            continue;
        if (store->port && i + 1 < store->keys->count) table_put(&store->changed, key, store);
        return (char *)text;
    }
    if (store->port) table_put(&store->changed, key, store);
    free(text);
    return NULL;
}

static void wipe(void *text)
{
    if (text) sodium_memzero(text, strlen(text));
    free(text);
}

struct store *store_open(struct port *port, const struct state_keys *keys, const struct state_entry *entries,
                         size_t count)
{
    struct store *store = allocate(1, sizeof *store);
    store->port = port;
    store->keys = keys;
    size_t lost = 0;
    for (const struct state_entry *entry = entries; count > 0; entry++, count--) {
        char *text = after_prefix(entry->key, SEALED) ? unseal(store, entry->key, entry->value)
                                                      : copy_bytes(entry->value.data, entry->value.length);
        if (text)
            table_put(&store->values, entry->key, text);
        else
            lost++;
    }
    if (port && lost)
        log_warning("matrix: %zu stored secrets were not sealed under this keys file, and count as lost",
                    lost);
    return store;
}

void store_close(struct store *store)
{
    if (!store) return;
    store_commit(store, NULL, NULL);
    for (struct commit *commit = LIST_FIRST(&store->commits), *next; commit; commit = next) {
        next = LIST_NEXT(commit, link);
        free(commit);
    }
    table_free(&store->values, wipe);

    free(store);
}

static void mark_if_sealed(const char *key, void *text, void *context)
{
    struct store *store = context;
    (void)text;
    if (after_prefix(key, SEALED)) table_put(&store->changed, key, store);
}

void store_reseal(struct store *store)
{
    table_each(&store->values, mark_if_sealed, store);
}

bool store_has(const struct store *store, const char *key)
{
    return table_get(&store->values, key) != NULL;
}

struct json_object *store_get(const struct store *store, const char *key)
{
    const char *text = table_get(&store->values, key);
    return text ? json_read_lenient(text, strlen(text)) : NULL;
}

void store_put(struct store *store, const char *key, struct json_object *value)
{
    const char *text = json_write(value);
    char *old = table_get(&store->values, key);
    if (same_text(old, text)) return;
    table_put(&store->values, key, copy_string(text));
    table_put(&store->changed, key, store);
    wipe(old);
}

void store_remove(struct store *store, const char *key)
{
    if (!store_has(store, key)) return;
    table_put(&store->changed, key, store);
    wipe(table_remove(&store->values, key));
}

const char *store_get_text(const struct store *store, struct arena *arena, const char *key)
{
    struct json_object *value = store_get(store, key);
    const char *text = arena_string(arena, json_as_text(value));
    json_object_put(value);
    return text;
}

void store_put_text(struct store *store, const char *key, const char *text)
{
    struct json_object *value = json_object_new_string(text);
    store_put(store, key, value);
    json_object_put(value);
}

struct search {
    const char *prefix;
    void (*visit)(void *context, const char *name, struct json_object *value);
    void *context;
};

static void remove_match(const char *key, void *text, void *context)
{
    const struct search *search = context;
    (void)text;
    if (after_prefix(key, search->prefix)) store_remove(search->context, key);
}

void store_remove_all(struct store *store, const char *prefix)
{
    table_each(&store->values, remove_match, &(struct search){.prefix = prefix, .context = store});
}

static void visit_match(const char *key, void *text, void *context)
{
    const struct search *search = context;
    const char *name = after_prefix(key, search->prefix);
    struct json_object *value = name ? json_read_lenient(text, strlen(text)) : NULL;
    if (value) search->visit(search->context, name, value);
    json_object_put(value);
}

void store_each(const struct store *store, const char *prefix,
                void (*visit)(void *context, const char *name, struct json_object *value), void *context)
{
    table_each(&store->values, visit_match, &(struct search){prefix, visit, context});
}

struct removal {
    bool (*is_unwanted)(void *context, const char *name, struct json_object *value);
    void *context;
    struct json_object *names;
};

static void list_if_unwanted(void *context, const char *name, struct json_object *value)
{
    const struct removal *removal = context;
    if (removal->is_unwanted(removal->context, name, value)) json_push_text(removal->names, name);
}

void store_remove_if(struct store *store, const char *prefix,
                     bool (*is_unwanted)(void *context, const char *name, struct json_object *value),
                     void *context)
{
    struct removal removal = {is_unwanted, context, json_object_new_array()};
    store_each(store, prefix, list_if_unwanted, &removal);
    for (size_t i = 0; i < json_count(removal.names); i++)
        store_remove(store, store_key("%s%s", prefix, json_as_text(json_item(removal.names, i))).text);
    json_object_put(removal.names);
}

struct batch *store_batch(struct store *store)
{
    if (!store->batch) store->batch = batch_new();
    return store->batch;
}

static void write_change(const char *key, void *unused, void *context)
{
    struct store *store = context;
    const char *text = table_get(&store->values, key);
    (void)unused;
    if (!text)
        batch_remove_state(store_batch(store), key);
    else if (after_prefix(key, SEALED))
        put_sealed(store, key, text);
    else
        batch_put_state(store_batch(store), key, bytes_of_text(text));
}

static void on_stored(void *context)
{
    struct commit *commit = context;
    LIST_REMOVE(commit, link);
    if (commit->stored) commit->stored(commit->context);
    free(commit);
}

static void call_when_stored(struct store *store, void (*stored)(void *context), void *context)
{
    struct commit *commit = allocate(1, sizeof *commit);
    *commit = (struct commit){.stored = stored, .context = context};
    LIST_INSERT_HEAD(&store->commits, commit, link);
    store_batch(store)->stored = on_stored;
    store->batch->context = commit;
}

void store_commit(struct store *store, void (*stored)(void *context), void *context)
{
    table_each(&store->changed, write_change, store);
    table_free(&store->changed, NULL);
    if (stored) call_when_stored(store, stored, context);
    if (store->batch) store->port->submit(store->port, store->batch);
    store->batch = NULL;
}

void store_forget_callbacks(struct store *store)
{
    for (struct commit *commit = LIST_FIRST(&store->commits); commit; commit = LIST_NEXT(commit, link))
        commit->stored = NULL;
}

struct store_key store_key(const char *format, ...)
{
    struct store_key key;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(key.text, sizeof key.text, format, arguments);
    va_end(arguments);
    return key;
}
