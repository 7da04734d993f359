/* A zlib stream (RFC 1950 and 1951) for pictures of flat colour.
 *
 * zlib indexes every few bytes of its input, which for a board is most of what a whole turn costs. This looks
 * only where such a picture repeats itself, and steps over what it has matched. docs/performance/pictures.md
 * compares the two. */
#pragma once

#include "common/buffer.h"

/* `stride`, from 1 to 32768, is the distance from a pixel to the one above it. Any bytes at all will do. */
void deflate_picture(struct bytes pixels, size_t stride, struct buffer *out);
