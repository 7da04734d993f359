/* A hash table from strings to pointers. `{0}` is an empty one. It copies keys and does not own values. */
#pragma once

#include <stddef.h>

struct table {
    struct table_entry *entries;
};

void *table_get(const struct table *table, const char *key);
/* Replaces any value that the key had. */
void table_put(struct table *table, const char *key, void *value);
/* Returns the value that was there, or NULL. */
void *table_remove(struct table *table, const char *key);
size_t table_count(const struct table *table);

/* In the order of insertion. `visit` may remove the entry that it is given, but may not add any. */
void table_each(const struct table *table, void (*visit)(const char *key, void *value, void *context),
                void *context);
/* `release`, unless NULL, is called on each value. */
void table_free(struct table *table, void (*release)(void *value));
