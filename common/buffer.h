/* Bytes or text that grow. `{0}` is an empty buffer on the heap, to be freed with buffer_free();
 * `{.arena = arena}` lives in that arena. What a buffer holds is always followed by a NUL. */
#pragma once

#include <stdarg.h>
#include <stdint.h>

#include "common/arena.h"

/* A view of bytes that someone else owns. */
struct bytes {
    const uint8_t *data;
    size_t length;
};

struct buffer {
    char *data; /* NULL until something is added */
    size_t length;
    size_t capacity;
    struct arena *arena;
};

void buffer_add(struct buffer *buffer, const void *bytes, size_t length);
void buffer_add_text(struct buffer *buffer, const char *text);
void buffer_add_char(struct buffer *buffer, char character);
void buffer_format(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_vformat(struct buffer *buffer, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* Adds `length` bytes for the caller to fill. */
NEVER_NULL void *buffer_extend(struct buffer *buffer, size_t length);
void buffer_truncate(struct buffer *buffer, size_t length);
void buffer_drop_front(struct buffer *buffer, size_t length);

NEVER_NULL const char *buffer_text(const struct buffer *buffer);
struct bytes buffer_bytes(const struct buffer *buffer);
struct bytes bytes_of_text(const char *text);

/* Hands the contents to the caller, who frees them unless they are in an arena, and empties the buffer. */
NEVER_NULL char *buffer_take(struct buffer *buffer);
void buffer_free(struct buffer *buffer);
