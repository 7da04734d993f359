/* What a search has found out, by key. A new entry takes the place of an old one. */
#pragma once

#include <stddef.h>

#include "rules/board/step.h"

enum bound { BOUND_UPPER = 1, BOUND_LOWER, BOUND_EXACT };

struct entry {
    uint32_t check;
    union {
        struct { /* alpha-beta */
            int16_t score;
            int8_t depth;
            uint8_t bound;
            struct step best;
        };
        struct { /* games with dice */
            float outlook;
            uint32_t listing; /* the latest listing of turns that met it */
        };
    };
};

struct transposition_table {
    struct entry *entries;
    size_t count; /* a power of two */
};

/* Makes an empty table of about so many entries, and at most 1 MiB. */
void transposition_open(struct transposition_table *table, size_t wanted);
void transposition_close(struct transposition_table *table);

static inline uint32_t transposition_check(uint64_t key)
{
    return (uint32_t)(key >> 32) | 1;
}

/* The key's entry, or NULL. */
static inline struct entry *transposition_find(const struct transposition_table *table, uint64_t key)
{
    struct entry *entry = &table->entries[key & (table->count - 1)];
    return entry->check == transposition_check(key) ? entry : NULL;
}

static inline void transposition_store(struct transposition_table *table, uint64_t key, struct entry entry)
{
    entry.check = transposition_check(key);
    table->entries[key & (table->count - 1)] = entry;
}
