/* Adds what wasi-libc lacks. */
#pragma once

#include_next <stdlib.h>

void qsort_r(void *items, size_t count, size_t size, int (*compare)(const void *, const void *, void *),
             void *context);
