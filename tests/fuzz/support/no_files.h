/* For the target that includes this, a console line's `<PATH` opens nothing: it attaches the standard army,
 * or fails if the path is absolute. */
#pragma once

#include "common/files.h"
#include "rules/army/army.h"
#include "tests/fuzz/support/fuzz.h"

INSTEAD_OF(file_read);

bool __wrap_file_read(const char *path, size_t limit, struct buffer *out, struct problem *problem)
{
    (void)limit;
    if (*path == '/') return problem_set(problem, "cannot read %s", path);
    buffer_add_text(out, army_standard_text());
    return true;
}
