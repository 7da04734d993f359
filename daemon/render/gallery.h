/* Several boards in one picture, for a network whose messages hold only one. */
#pragma once

#include "common/buffer.h"
#include "common/language.h"

struct gallery_board {
    struct bytes drawing; /* a board; anything else leaves its place empty */
    const char *label;    /* goes above it */
};

struct gallery_size {
    int width, height;
};

/* At least one board. A picture has one palette, so all take the first one's theme. Any thread. */
struct gallery_size gallery_to_png(const struct gallery_board *boards, size_t count,
                                   const struct language *language, struct buffer *png);
