#include "common/table.h"

#include <stdlib.h>
#include <string.h>
#include <uthash.h>

#include "common/memory.h"

struct table_entry {
    UT_hash_handle hh;
    void *value;
    char key[];
};

static struct table_entry *entry_of(const struct table *table, const char *key)
{
    struct table_entry *entry;
    HASH_FIND_STR(table->entries, key, entry);
    return entry;
}

void *table_get(const struct table *table, const char *key)
{
    struct table_entry *entry = entry_of(table, key);
    return entry ? entry->value : NULL;
}

void table_put(struct table *table, const char *key, void *value)
{
    struct table_entry *entry = entry_of(table, key);
    if (!entry) {
        size_t size = strlen(key) + 1;
        entry = allocate(1, sizeof *entry + size);
        memcpy(entry->key, key, size);
        HASH_ADD_STR(table->entries, key, entry);
    }
    entry->value = value;
}

void *table_remove(struct table *table, const char *key)
{
    struct table_entry *entry = entry_of(table, key);
    if (!entry) return NULL;
    void *value = entry->value;
    HASH_DEL(table->entries, entry);
    free(entry);
    return value;
}

size_t table_count(const struct table *table)
{
    return HASH_COUNT(table->entries);
}

void table_each(const struct table *table, void (*visit)(const char *key, void *value, void *context),
                void *context)
{
    for (struct table_entry *entry = table->entries, *next; entry; entry = next) {
        next = entry->hh.next;
        visit(entry->key, entry->value, context);
    }
}

void table_free(struct table *table, void (*release)(void *value))
{
    struct table_entry *entry = table->entries;
    for (struct table_entry *each = entry; release && each; each = each->hh.next)
        release(each->value);
    HASH_CLEAR(hh, table->entries);
    for (struct table_entry *next; entry; entry = next) {
        next = entry->hh.next;
        free(entry);
    }
}
