/* The signs that go on badges and squares, each drawn around its centre. */
#include <math.h>
#include <stdio.h>

#include "daemon/render/generator/generator.h"

static void line(cairo_t *pen, double x0, double y0, double x1, double y1)
{
    cairo_move_to(pen, x0, y0);
    cairo_line_to(pen, x1, y1);
}

static void stroke(cairo_t *pen, double width)
{
    cairo_set_line_width(pen, width);
    cairo_stroke(pen);
}

static void crown(cairo_t *pen)
{
    static const double corners[][2] = {{-6, 5}, {-8, -5}, {-3.5, -1}, {0, -7.5}, {3.5, -1}, {8, -5}, {6, 5}};
    for (size_t i = 0; i < sizeof corners / sizeof *corners; i++)
        cairo_line_to(pen, corners[i][0], corners[i][1]);
    cairo_fill(pen);
}

static void shield(cairo_t *pen)
{
    line(pen, -6.5, -5, 0, -7.5);
    cairo_line_to(pen, 6.5, -5);
    cairo_curve_to(pen, 6.5, 2, 5, 5.5, 0, 8.5);
    cairo_curve_to(pen, -5, 5.5, -6.5, 2, -6.5, -5);
    cairo_fill(pen);
}

static void plus(cairo_t *pen)
{
    line(pen, -5, 0, 5, 0);
    line(pen, 0, -5, 0, 5);
    stroke(pen, 4);
}

static void turn_back(cairo_t *pen)
{
    cairo_move_to(pen, -2, -3);
    cairo_arc(pen, 1.5, 1.5, 4.5, -M_PI / 2, M_PI / 2);
    cairo_line_to(pen, -2.5, 6);
    stroke(pen, 2.6);
    line(pen, -8, -3, -1.5, -8);
    cairo_line_to(pen, -1.5, 2);
    cairo_fill(pen);
}

static void cross(cairo_t *pen)
{
    line(pen, -15, -15, 15, 15);
    line(pen, -15, 15, 15, -15);
    stroke(pen, 6);
}

static void sights(cairo_t *pen)
{
    cairo_arc(pen, 0, 0, 19, 0, 2 * M_PI);
    for (int arm = 0; arm < 4; arm++) {
        line(pen, 10, 0, 26, 0);
        cairo_rotate(pen, M_PI / 2);
    }
    stroke(pen, 4);
}

static void glow(cairo_t *pen)
{
    cairo_pattern_t *fade = cairo_pattern_create_radial(0, 0, 16, 0, 0, 42);
    cairo_pattern_add_color_stop_rgba(fade, 0, 0, 0, 0, 1);
    cairo_pattern_add_color_stop_rgba(fade, 1, 0, 0, 0, 0);
    cairo_set_source(pen, fade);
    cairo_rectangle(pen, -TILE_SIZE / 2.0, -TILE_SIZE / 2.0, TILE_SIZE, TILE_SIZE);
    cairo_fill(pen);
    cairo_pattern_destroy(fade);
}

void print_icons(void)
{
    static void (*const draw[ICON_COUNT])(cairo_t *) = {
        [ICON_CROWN] = crown, [ICON_SHIELD] = shield, [ICON_PLUS] = plus, [ICON_RETURN] = turn_back,
        [ICON_CROSS] = cross, [ICON_SIGHTS] = sights, [ICON_GLOW] = glow,
    };
    printf("const struct mask tile_icons[ICON_COUNT] = {\n");
    for (enum icon icon = 0; icon < ICON_COUNT; icon++) {
        cairo_t *pen = begin_mask();
        draw[icon](pen);
        print_mask(pen);
    }
    printf("};\n");
}
