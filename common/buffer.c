#include "common/buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Not inlined, so that adding to a buffer that has room saves no registers. */
__attribute__((noinline)) static void grow(struct buffer *buffer, size_t needed)
{
    size_t capacity = buffer->capacity ? buffer->capacity * 2 : 64;
    if (capacity < needed) capacity = needed;
    if (buffer->arena) {
        char *larger = arena_allocate(buffer->arena, capacity, 1);
        if (buffer->data) memcpy(larger, buffer->data, buffer->length);
        buffer->data = larger;
    } else {
        buffer->data = reallocate(buffer->data, capacity, 1);
    }
    buffer->capacity = capacity;
}

void *buffer_extend(struct buffer *buffer, size_t length)
{
    size_t start = buffer->length;
    if (!buffer->data || start + length >= buffer->capacity) grow(buffer, start + length + 1);
    buffer->length += length;
    buffer->data[buffer->length] = '\0';
    return buffer->data + start;
}

void buffer_add(struct buffer *buffer, const void *bytes, size_t length)
{
    void *end = buffer_extend(buffer, length);
    if (length) memcpy(end, bytes, length);
}

void buffer_add_text(struct buffer *buffer, const char *text)
{
    buffer_add(buffer, text, strlen(text));
}

void buffer_add_char(struct buffer *buffer, char character)
{
    *(char *)buffer_extend(buffer, 1) = character;
}

void buffer_vformat(struct buffer *buffer, const char *format, va_list arguments)
{
    char small[256];
    va_list again;
    va_copy(again, arguments);
    int written = vsnprintf(small, sizeof small, format, arguments);
    size_t length = written > 0 ? (size_t)written : 0;
    if (length < sizeof small)
        buffer_add(buffer, small, length);
    else
        vsnprintf(buffer_extend(buffer, length), length + 1, format, again);
    va_end(again);
}

void buffer_format(struct buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(buffer, format, arguments);
    va_end(arguments);
}

void buffer_truncate(struct buffer *buffer, size_t length)
{
    if (length >= buffer->length) return;
    buffer->length = length;
    buffer->data[length] = '\0';
}

void buffer_drop_front(struct buffer *buffer, size_t length)
{
    size_t kept = length < buffer->length ? buffer->length - length : 0;
    if (kept) memmove(buffer->data, buffer->data + length, kept);
    buffer_truncate(buffer, kept);
}

const char *buffer_text(const struct buffer *buffer)
{
    return buffer->data ? buffer->data : "";
}

struct bytes buffer_bytes(const struct buffer *buffer)
{
    return (struct bytes){(const uint8_t *)buffer_text(buffer), buffer->length};
}

struct bytes bytes_of_text(const char *text)
{
    return (struct bytes){(const uint8_t *)text, strlen(text)};
}

char *buffer_take(struct buffer *buffer)
{
    buffer_extend(buffer, 0);
    char *data = buffer->data;
    *buffer = (struct buffer){.arena = buffer->arena};
    return data;
}

void buffer_free(struct buffer *buffer)
{
    if (!buffer->arena) free(buffer->data);
    *buffer = (struct buffer){.arena = buffer->arena};
}
