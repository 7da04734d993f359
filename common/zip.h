/* Writes a ZIP archive of up to 65,535 files and 4 GiB. `{0}` is an empty one. */
#pragma once

#include "common/buffer.h"

struct zip {
    struct buffer files, directory;
    uint16_t count;
};

/* The name is ASCII. */
void zip_add(struct zip *zip, const char *name, struct bytes contents);
/* Adds the whole archive to `out`, and frees `zip`. */
void zip_finish(struct zip *zip, struct buffer *out);
