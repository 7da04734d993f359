#include "common/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *checked(void *memory)
{
    if (memory) return memory;
    fputs("chancellor: out of memory\n", stderr);
    abort();
}

void *allocate(size_t count, size_t size)
{
    return checked(calloc(count ? count : 1, size ? size : 1));
}

void *reallocate(void *memory, size_t count, size_t size)
{
    return checked(reallocarray(memory, count ? count : 1, size ? size : 1));
}

void *make_room(void *items, size_t count, size_t size)
{
    /* The capacity is the next power of two, so the array is full exactly at each of those. */
    if (items && (count & (count - 1)) != 0) return items;
    return reallocate(items, count ? count * 2 : 1, size);
}

void *copy_bytes(const void *bytes, size_t length)
{
    char *copy = reallocate(NULL, length + 1, 1);
    if (length) memcpy(copy, bytes, length);
    copy[length] = '\0';
    return copy;
}

char *copy_string(const char *text)
{
    return text ? copy_bytes(text, strlen(text)) : NULL;
}

char *format_string(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text;
    if (vasprintf(&text, format, arguments) < 0) text = NULL;
    va_end(arguments);
    return checked(text);
}
