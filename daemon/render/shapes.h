/* The shapes that pictures are built from. */
#pragma once

#include "daemon/render/canvas.h"

void draw_disc(struct canvas *canvas, struct point centre, float radius, struct paint paint);

/* Four angles that frame the box from inside. */
void draw_corners(struct canvas *canvas, struct box box, int length, int width, enum ink ink);

void draw_line(struct canvas *canvas, struct point from, struct point to, float width, struct paint paint);

struct arrow {
    struct point from, to;
    float skip_start, skip_end; /* left undrawn at each end */
    float width;
    bool dotted;
};

void draw_arrow(struct canvas *canvas, struct arrow arrow, struct paint paint);
