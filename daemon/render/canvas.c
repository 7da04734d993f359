#include "daemon/render/canvas.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

/* A row of pixels is sampled on SCANS lines, along which edges are placed to 1/STEPS of a pixel. */
enum { SCANS = 4, STEPS = 16, MAX_CROSSINGS = 8 };

static int lesser(int a, int b)
{
    return a < b ? a : b;
}

static int greater(int a, int b)
{
    return a > b ? a : b;
}

void canvas_open(struct canvas *canvas, int width, int height, enum theme theme)
{
    assert(width > 0 && width <= CANVAS_MAX_WIDTH && height > 0);
    _Static_assert(INK_FRAME == 0, "zeroed memory is a blank canvas");
    *canvas = (struct canvas){
        .width = width, .height = height, .palette = &tile_palettes[theme], .edge_steps = COVER_FULL};
    canvas->rows = allocate((size_t)height, canvas_stride(canvas));
}

void canvas_close(struct canvas *canvas)
{
    free(canvas->rows);
    canvas->rows = NULL;
}

static struct box clip(const struct canvas *canvas, struct box box)
{
    int left = greater(box.x, 0), top = greater(box.y, 0);
    int width = lesser(box.x + box.width, canvas->width) - left;
    int height = lesser(box.y + box.height, canvas->height) - top;
    return width > 0 && height > 0 ? (struct box){left, top, width, height} : (struct box){0};
}

void canvas_fill(struct canvas *canvas, struct box box, enum ink ink)
{
    box = clip(canvas, box);
    for (int y = box.y; y < box.y + box.height; y++)
        memset(canvas_row(canvas, y) + box.x, (int)ink, (size_t)box.width);
}

/* For each cover of a shape, the table from the colour under it to the colour that results. */
struct blender {
    const uint8_t *by_cover[COVER_FULL + 1];
};

static struct blender blender_for(const struct canvas *canvas, struct paint paint)
{
    struct blender blender;
    int steps = canvas->edge_steps;
    for (int cover = 0; cover <= COVER_FULL; cover++) {
        int step = (cover * steps + COVER_FULL / 2) / COVER_FULL;
        blender.by_cover[cover] = canvas->palette->blend[paint.ink][(step * paint.cover + steps / 2) / steps];
    }
    return blender;
}

void canvas_cover(struct canvas *canvas, struct box whole, const uint8_t *all_covers, struct paint paint)
{
    struct box box = clip(canvas, whole);
    struct blender blender = blender_for(canvas, paint);
    for (int row = box.y; row < box.y + box.height; row++) {
        const uint8_t *covers = all_covers + (ptrdiff_t)(row - whole.y) * whole.width + (box.x - whole.x);
        uint8_t *pixels = canvas_row(canvas, row) + box.x;
        for (int i = 0; i < box.width; i++)
            pixels[i] = blender.by_cover[covers[i]][pixels[i]];
    }
}

void canvas_stamp(struct canvas *canvas, const struct mask *mask, int x, int y, struct paint paint)
{
    struct box whole = {x + mask->left, y + mask->top, mask->width, mask->height};
    canvas_cover(canvas, whole, tile_covers + mask->offset, paint);
}

/* The part of a ring that is inside the box. */
static void paint_arc(struct canvas *canvas, struct box box, struct point centre, float radius, float width,
                      struct paint paint)
{
    box = clip(canvas, box);
    struct blender blender = blender_for(canvas, paint);
    for (int y = box.y; y < box.y + box.height; y++) {
        uint8_t *pixels = canvas_row(canvas, y);
        for (int x = box.x; x < box.x + box.width; x++) {
            float dx = (float)x + 0.5F - centre.x, dy = (float)y + 0.5F - centre.y;
            float depth = width / 2 - fabsf(radius - width / 2 - sqrtf(dx * dx + dy * dy));
            int cover = (int)((depth + 0.5F) * COVER_FULL + 0.5F);
            pixels[x] = blender.by_cover[greater(0, lesser(cover, COVER_FULL))][pixels[x]];
        }
    }
}

void canvas_ring(struct canvas *canvas, struct point centre, float radius, float width, struct paint paint)
{
    int span = (int)(2 * radius) + 2;
    struct box around = {(int)(centre.x - radius), (int)(centre.y - radius), span, span};
    paint_arc(canvas, around, centre, radius, width, paint);
}

void canvas_card(struct canvas *canvas, struct box box, int radius, enum ink ink)
{
    struct box core = box_inset(box, radius);
    for (int corner = 0; corner < 4; corner++) {
        bool east = corner & 1, south = corner & 2;
        int x = east ? core.x + core.width : core.x, y = south ? core.y + core.height : core.y;
        struct box quarter = {east ? x : box.x, south ? y : box.y, radius, radius};
        paint_arc(canvas, quarter, (struct point){(float)x, (float)y}, (float)radius, (float)radius + 1,
                  solid(ink));
    }
    canvas_fill(canvas, (struct box){core.x, box.y, core.width, radius}, ink);
    canvas_fill(canvas, (struct box){box.x, core.y, box.width, core.height}, ink);
    canvas_fill(canvas, (struct box){core.x, core.y + core.height, core.width, radius}, ink);
}

/* Where the polygon's edges cross the line at height y, from left to right. */
static size_t find_crossings(const struct point *corners, size_t count, float y, float *crossings)
{
    size_t found = 0;
    struct point from = corners[count - 1];
    for (size_t i = 0; i < count && found < MAX_CROSSINGS; from = corners[i++]) {
        struct point to = corners[i];
        if ((from.y <= y) == (to.y <= y)) continue;
        float x = from.x + (y - from.y) * (to.x - from.x) / (to.y - from.y);
        size_t at = found++;
        for (; at > 0 && crossings[at - 1] > x; at--)
            crossings[at] = crossings[at - 1];
        crossings[at] = x;
    }
    return found;
}

/* One row's cover, as the change from each pixel to the next, so that a long span costs no more to add. */
struct row_cover {
    int16_t changes[CANVAS_MAX_WIDTH + 2];
    int left, right;
};

static void add_crossing(struct row_cover *row, int width, float x, int sign)
{
    int position = greater(0, lesser((int)(x * STEPS + 0.5F), width * STEPS));
    int pixel = position / STEPS, part = position % STEPS;
    row->changes[pixel] = (int16_t)(row->changes[pixel] + sign * (STEPS - part));
    row->changes[pixel + 1] = (int16_t)(row->changes[pixel + 1] + sign * part);
    row->left = lesser(row->left, pixel);
    row->right = greater(row->right, pixel + 2);
}

static void paint_row(struct canvas *canvas, struct row_cover *row, int y, const struct blender *blender)
{
    uint8_t *pixels = canvas_row(canvas, y);
    int sum = 0, end = lesser(row->right, canvas->width);
    for (int x = row->left; x < end; x++) {
        sum += row->changes[x];
        unsigned cover = (unsigned)(sum * COVER_FULL + SCANS * STEPS / 2) / (SCANS * STEPS);
        pixels[x] = blender->by_cover[cover][pixels[x]];
    }
    if (row->right > row->left)
        memset(row->changes + row->left, 0, (size_t)(row->right - row->left) * sizeof *row->changes);
}

void canvas_polygon(struct canvas *canvas, const struct point *corners, size_t count, struct paint paint)
{
    int top = canvas->height, bottom = 0;
    for (size_t i = 0; i < count; i++) {
        top = lesser(top, (int)floorf(corners[i].y));
        bottom = greater(bottom, (int)ceilf(corners[i].y));
    }
    struct blender blender = blender_for(canvas, paint);
    struct row_cover row = {0};
    for (int y = greater(top, 0); y < lesser(bottom, canvas->height); y++) {
        row.left = canvas->width;
        row.right = 0;
        for (int scan = 0; scan < SCANS; scan++) {
            float crossings[MAX_CROSSINGS];
            size_t found = find_crossings(corners, count, (float)y + ((float)scan + 0.5F) / SCANS, crossings);
            for (size_t i = 0; i < found; i++)
                add_crossing(&row, canvas->width, crossings[i], i % 2 == 0 ? 1 : -1);
        }
        paint_row(canvas, &row, y, &blender);
    }
}
