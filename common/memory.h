/* Allocation that cannot fail: with no memory left the process aborts. That loses nothing, since whatever it
 * has answered is already stored. Free the results with free(). */
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define NEVER_NULL __attribute__((returns_nonnull))

/* Zeroed. */
NEVER_NULL void *allocate(size_t count, size_t size);
NEVER_NULL void *reallocate(void *memory, size_t count, size_t size);

/* Returns `items`, grown if need be to hold one more than `count`. The capacity is worked out from `count`,
 * so no other function may have allocated the array. */
NEVER_NULL void *make_room(void *items, size_t count, size_t size);

/* The copy is followed by a NUL. */
NEVER_NULL void *copy_bytes(const void *bytes, size_t length);
/* NULL gives NULL. */
char *copy_string(const char *text);
NEVER_NULL char *format_string(const char *format, ...) PRINTF_LIKE(1, 2);
