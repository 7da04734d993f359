/* Memory that is freed all at once, such as everything that one message needs. `{0}` is an empty arena. */
#pragma once

#include "common/memory.h"

struct arena {
    struct arena_block *blocks;
    size_t used; /* of the newest block */
};

/* Zeroed. */
NEVER_NULL void *arena_allocate(struct arena *arena, size_t count, size_t size);
/* As make_room(). */
NEVER_NULL void *arena_make_room(struct arena *arena, void *items, size_t count, size_t size);
/* The copy is followed by a NUL. */
NEVER_NULL void *arena_bytes(struct arena *arena, const void *bytes, size_t length);
/* NULL gives NULL. */
char *arena_string(struct arena *arena, const char *text);
NEVER_NULL char *arena_format(struct arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);

/* Takes over all that `other` holds, and leaves it empty. */
void arena_adopt(struct arena *arena, struct arena *other);

/* Leaves the arena empty and usable. */
void arena_free(struct arena *arena);
