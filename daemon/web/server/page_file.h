/* The page: one HTML file, read at start-up. */
#pragma once

#include "common/buffer.h"
#include "common/settings.h"

struct page_file {
    struct arena arena;
    const char *path;
    struct bytes html, gzipped;
    const char *policy; /* its Content-Security-Policy */
    const char *tag;    /* its ETag */
};

/* From web.page, or else from beside the program, or else from where `make install` puts it. Whatever the
 * result, free the arena. */
bool page_file_read(struct page_file *page, const struct settings *settings, struct problem *problem);
