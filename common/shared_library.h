/* Libraries that are opened on first use and not linked, so that a host that never needs one spends no memory
 * on it. */
#pragma once

#include <stdbool.h>

#include "common/problem.h"

struct shared_library {
    void *handle;
    bool has_failed; /* to open a file or to find a function; `problem` has the first cause */
    struct problem problem;
};

/* Later functions are looked for in this file. It is never closed. */
void shared_library_open(struct shared_library *library, const char *file);
/* NULL after a failure. */
void *shared_library_find(struct shared_library *library, const char *function);
/* After a failure, stops the program and says why, as the dynamic linker would have. */
void shared_library_require(const struct shared_library *library);

/* For a struct with a pointer to each function that is used, under the function's own name. */
#define SHARED_FUNCTION_MEMBER(name) __typeof__(name) *(name);
#define SHARED_FUNCTION_FIND(library, functions, name)                                                       \
    (functions).name = (__typeof__((functions).name))shared_library_find(library, #name);
