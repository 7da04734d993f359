/* Pictures read back by libpng, as a client would read them. A fault fails the running test. */
#pragma once

#include "daemon/render/drawing.h"

struct decoded_picture {
    int width, height;
    uint8_t *rgb;
    size_t file_size;
    char alt[PICTURE_ALT_MAX + 1];
};

struct decoded_picture decode_drawing(struct bytes drawing);
struct decoded_picture decode_scene(const struct scene *scene);
void decoded_free(struct decoded_picture *picture);

/* 0xRRGGBB */
uint32_t decoded_pixel(const struct decoded_picture *picture, int x, int y);

/* Whether two pictures of one size differ anywhere in the box. */
bool decoded_differ(const struct decoded_picture *a, const struct decoded_picture *b, int x, int y, int width,
                    int height);
