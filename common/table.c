#include "common/table.h"

#include <json-c/linkhash.h>
#include <stdlib.h>

#include "common/memory.h"

static void free_key(struct lh_entry *entry)
{
    free(lh_entry_k(entry));
}

static struct lh_entry *entry_of(const struct table *table, const char *key)
{
    return table->entries ? lh_table_lookup_entry(table->entries, key) : NULL;
}

void *table_get(const struct table *table, const char *key)
{
    struct lh_entry *entry = entry_of(table, key);
    return entry ? lh_entry_v(entry) : NULL;
}

/* json-c leaves a marker where an entry was removed and never clears those, so in a table whose keys come
 * and go, every miss would end up reading all slots. Resizing sweeps them out. */
static void sweep_now_and_then(struct table *table)
{
    if (table->removals < (size_t)table->entries->size / 4) return;
    table->removals = 0;
    if (lh_table_resize(table->entries, table->entries->count * 3 + 16) != 0) abort();
}

void table_put(struct table *table, const char *key, void *value)
{
    struct lh_entry *entry = entry_of(table, key);
    if (entry) {
        entry->v = value;
        return;
    }
    if (!table->entries) table->entries = lh_kchar_table_new(16, free_key);
    if (!table->entries) abort();
    sweep_now_and_then(table);
    if (lh_table_insert(table->entries, copy_string(key), value) != 0) abort();
}

void *table_remove(struct table *table, const char *key)
{
    struct lh_entry *entry = entry_of(table, key);
    if (!entry) return NULL;
    void *value = lh_entry_v(entry);
    lh_table_delete_entry(table->entries, entry);
    table->removals++;
    return value;
}

size_t table_count(const struct table *table)
{
    return table->entries ? (size_t)lh_table_length(table->entries) : 0;
}

void table_each(const struct table *table, void (*visit)(const char *key, void *value, void *context),
                void *context)
{
    for (struct lh_entry *entry = table->entries ? table->entries->head : NULL, *next; entry; entry = next) {
        next = entry->next;
        visit(lh_entry_k(entry), lh_entry_v(entry), context);
    }
}

void table_free(struct table *table, void (*release)(void *value))
{
    if (!table->entries) return;
    for (struct lh_entry *entry = table->entries->head; release && entry; entry = entry->next)
        release(lh_entry_v(entry));
    lh_table_free(table->entries);
    *table = (struct table){0};
}
