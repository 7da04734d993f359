/* A sheet of palette pixels, and the marks that can be made on it. Everything is clipped to the sheet. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "daemon/render/tiles.h"

enum { CANVAS_MAX_WIDTH = 2048 };

struct canvas {
    int width, height;
    uint8_t *rows; /* each is a zero byte and then its pixels, which is how a PNG holds them */
    const struct palette *palette;
    int edge_steps;                  /* COVER_FULL at first; fewer make a coarser picture of fewer bytes */
    const struct language *language; /* for captions; canvas_open() chooses English */
};

static inline size_t canvas_stride(const struct canvas *canvas)
{
    return (size_t)canvas->width + 1;
}

static inline uint8_t *canvas_row(const struct canvas *canvas, int y)
{
    return canvas->rows + (size_t)y * canvas_stride(canvas) + 1;
}

struct box {
    int x, y, width, height;
};

static inline struct box box_inset(struct box box, int by)
{
    return (struct box){box.x + by, box.y + by, box.width - 2 * by, box.height - 2 * by};
}

struct point {
    float x, y;
};

/* An ink and how much of what is under it that it hides, up to COVER_FULL. */
struct paint {
    enum ink ink;
    int cover;
};

static inline struct paint solid(enum ink ink)
{
    return (struct paint){ink, COVER_FULL};
}

/* Starts as INK_FRAME all over. Release it with canvas_close. */
void canvas_open(struct canvas *canvas, int width, int height, enum theme theme);
void canvas_close(struct canvas *canvas);

void canvas_fill(struct canvas *canvas, struct box box, enum ink ink);
/* `all_covers` says how much of each pixel of the box is covered, row by row. */
void canvas_cover(struct canvas *canvas, struct box whole, const uint8_t *all_covers, struct paint paint);
void canvas_stamp(struct canvas *canvas, const struct mask *mask, int x, int y, struct paint paint);

/* A box with round corners. It must be at least two radii wide and high. */
void canvas_card(struct canvas *canvas, struct box box, int radius, enum ink ink);

/* `width` is measured inward from `radius`. */
void canvas_ring(struct canvas *canvas, struct point centre, float radius, float width, struct paint paint);

/* Smooth-edged, by the even-odd rule. No row may cross more than eight edges. */
void canvas_polygon(struct canvas *canvas, const struct point *corners, size_t count, struct paint paint);
