#include "daemon/render/shapes.h"

#include <math.h>

void draw_disc(struct canvas *canvas, struct point centre, float radius, struct paint paint)
{
    canvas_ring(canvas, centre, radius, radius + 1, paint);
}

void draw_corners(struct canvas *canvas, struct box box, int length, int width, enum ink ink)
{
    int right = box.x + box.width, bottom = box.y + box.height;
    for (int corner = 0; corner < 4; corner++) {
        bool east = corner & 1, south = corner & 2;
        struct box across = {east ? right - length : box.x, south ? bottom - width : box.y, length, width};
        struct box down = {east ? right - width : box.x, south ? bottom - length : box.y, width, length};
        canvas_fill(canvas, across, ink);
        canvas_fill(canvas, down, ink);
    }
}

/* Places points by how far along an arrow they are, and how far to its side. */
struct course {
    struct point start, heading;
};

static struct point on_course(struct course course, float along, float aside)
{
    return (struct point){course.start.x + course.heading.x * along - course.heading.y * aside,
                          course.start.y + course.heading.y * along + course.heading.x * aside};
}

void draw_line(struct canvas *canvas, struct point from, struct point to, float width, struct paint paint)
{
    float length = hypotf(to.x - from.x, to.y - from.y), half = width / 2;
    if (length < 1) return;
    struct course course = {from, {(to.x - from.x) / length, (to.y - from.y) / length}};
    struct point corners[] = {on_course(course, 0, -half), on_course(course, length, -half),
                              on_course(course, length, half), on_course(course, 0, half)};
    canvas_polygon(canvas, corners, sizeof corners / sizeof *corners, paint);
}

void draw_arrow(struct canvas *canvas, struct arrow arrow, struct paint paint)
{
    float dx = arrow.to.x - arrow.from.x, dy = arrow.to.y - arrow.from.y;
    float length = sqrtf(dx * dx + dy * dy);
    float half = arrow.width / 2, wing = arrow.width * 1.4F;
    float tip = length - arrow.skip_end, neck = tip - arrow.width * 2.2F;
    if (neck <= arrow.skip_start) return;
    struct course course = {arrow.from, {dx / length, dy / length}};
    float tail = arrow.dotted ? neck : arrow.skip_start;
    struct point corners[] = {
        on_course(course, tail, -half), on_course(course, neck, -half), on_course(course, neck, -wing),
        on_course(course, tip, 0),      on_course(course, neck, wing),  on_course(course, neck, half),
        on_course(course, tail, half),
    };
    canvas_polygon(canvas, corners, sizeof corners / sizeof *corners, paint);
    float pitch = arrow.width * 1.6F;
    for (int dot = 0; dot < (int)((tail - arrow.skip_start) / pitch + 0.5F); dot++)
        draw_disc(canvas, on_course(course, neck - arrow.width - pitch * (float)dot, 0), half, paint);
}
