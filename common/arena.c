#include "common/arena.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "common/buffer.h"

/* gcc announces AddressSanitizer with a macro, and clang through __has_feature, which gcc lacks. */
#ifndef __has_feature
#define __has_feature(feature) 0 /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#endif

#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
/* A block for each allocation, so that the sanitizer sees overruns. */
enum { FIRST_BLOCK = 0, LARGEST_BLOCK = 0, LARGEST_SHARED = 0 };
#else
enum { FIRST_BLOCK = 960, LARGEST_BLOCK = 32768, LARGEST_SHARED = 4096 };
#endif

struct arena_block {
    struct arena_block *older;
    size_t size;
    alignas(max_align_t) char bytes[];
};

static void add_block(struct arena *arena, size_t needed)
{
    size_t size = arena->blocks ? arena->blocks->size * 2 : FIRST_BLOCK;
    if (size > LARGEST_BLOCK) size = LARGEST_BLOCK;
    if (size < needed) size = needed;
    struct arena_block *block = reallocate(NULL, 1, sizeof *block + size);
    block->older = arena->blocks;
    block->size = size;
    arena->blocks = block;
    arena->used = 0;
}

/* For a large allocation. It is linked behind the newest block, so that small ones go on filling that. */
static void *add_own_block(struct arena *arena, size_t size)
{
    struct arena_block *block = reallocate(NULL, 1, sizeof *block + size);
    block->older = arena->blocks->older;
    block->size = size;
    arena->blocks->older = block;
    return block->bytes;
}

static void *take_unzeroed(struct arena *arena, size_t length)
{
    size_t start = (arena->used + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (!arena->blocks || start > arena->blocks->size || length > arena->blocks->size - start) {
        if (arena->blocks && length > LARGEST_SHARED) return add_own_block(arena, length);
        add_block(arena, length);
        start = 0;
    }
    arena->used = start + length;
    return arena->blocks->bytes + start;
}

void *arena_allocate(struct arena *arena, size_t count, size_t size)
{
    size_t length;
    if (__builtin_mul_overflow(count, size, &length)) abort();
    return memset(take_unzeroed(arena, length), 0, length);
}

void *arena_make_room(struct arena *arena, void *items, size_t count, size_t size)
{
    if (items && (count & (count - 1)) != 0) return items;
    void *larger = arena_allocate(arena, count ? count * 2 : 1, size);
    if (items) memcpy(larger, items, count * size);
    return larger;
}

void *arena_bytes(struct arena *arena, const void *bytes, size_t length)
{
    char *copy = take_unzeroed(arena, length + 1);
    if (length) memcpy(copy, bytes, length);
    copy[length] = '\0';
    return copy;
}

char *arena_string(struct arena *arena, const char *text)
{
    return text ? arena_bytes(arena, text, strlen(text)) : NULL;
}

char *arena_format(struct arena *arena, const char *format, ...)
{
    struct buffer text = {.arena = arena};
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&text, format, arguments);
    va_end(arguments);
    return text.data;
}

void arena_adopt(struct arena *arena, struct arena *other)
{
    if (!arena->blocks) add_block(arena, 0);
    while (other->blocks) {
        struct arena_block *block = other->blocks;
        other->blocks = block->older;
        block->older = arena->blocks->older;
        arena->blocks->older = block;
    }
    other->used = 0;
}

void arena_free(struct arena *arena)
{
    while (arena->blocks) {
        struct arena_block *block = arena->blocks;
        arena->blocks = block->older;
        free(block);
    }
    arena->used = 0;
}
