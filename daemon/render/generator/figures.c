/* The pieces: Noto Sans Symbols2's chess glyphs, and a blank piece to match them. */
#include <math.h>
#include <stdbool.h>
#include <stdio.h>

#include "daemon/render/generator/generator.h"

enum { WHITE_KING_CODE = 0x2654, BLACK_CODE_OFFSET = 6 };

/* In pixels of a full-sized square. */
static const double FLOOR = 57.5;
/* In a phone's preview the font's outline is too thin, and its inner lines turn a white queen grey. */
static const double OUTLINE_GAIN = 0.5, INNER_LINE_LOSS = 0.25;
static const double BLANK_LINE = 2.4;

static const struct {
    unsigned code_offset;
    double height;
} glyphs[FIGURE_BLANK] = {
    [FIGURE_KING] = {0, 54},   [FIGURE_QUEEN] = {1, 52},  [FIGURE_ROOK] = {2, 46},
    [FIGURE_BISHOP] = {3, 52}, [FIGURE_KNIGHT] = {4, 50}, [FIGURE_PAWN] = {5, 42},
};

static const char SYMBOLS_FONT[] = "NotoSansSymbols2-Regular.ttf";
static cairo_font_face_t *symbols;

/* Traces the glyph standing on the floor of the square. It is taken large, where hinting cannot bend it. */
static void trace_glyph(cairo_t *pen, enum figure figure, bool black)
{
    cairo_save(pen);
    cairo_set_font_face(pen, symbols);
    cairo_set_font_size(pen, 1000);
    unsigned code = WHITE_KING_CODE + glyphs[figure].code_offset + (black ? BLACK_CODE_OFFSET : 0);
    cairo_glyph_t glyph = {.index = glyph_number(pen, code)};
    cairo_text_extents_t box;
    cairo_glyph_extents(pen, &glyph, 1, &box);
    cairo_translate(pen, TILE_SIZE / 2.0, FLOOR);
    cairo_scale(pen, glyphs[figure].height / box.height, glyphs[figure].height / box.height);
    glyph.x = -box.x_bearing - box.width / 2;
    glyph.y = -box.y_bearing - box.height;
    cairo_glyph_path(pen, &glyph, 1);
    cairo_restore(pen);
}

enum contours { OUTLINE = 1, INNER = 2 };

/* Does `action` with each of those contours of the pen's path, which it keeps. The widest is the outline. */
static void each_contour(cairo_t *pen, enum contours which, void (*action)(cairo_t *))
{
    double left, right, top, bottom;
    cairo_path_extents(pen, &left, &top, &right, &bottom);
    double width = right - left;
    cairo_path_t *path = cairo_copy_path(pen);
    int start = 0;
    for (int i = 0; i < path->num_data; i += path->data[i].header.length) {
        if (path->data[i].header.type != CAIRO_PATH_CLOSE_PATH) continue;
        cairo_new_path(pen);
        cairo_append_path(pen, &(cairo_path_t){.data = path->data + start, .num_data = i + 1 - start});
        cairo_path_extents(pen, &left, &top, &right, &bottom);
        if (which & (right - left < width - 0.1 ? INNER : OUTLINE)) action(pen);
        start = i + 1;
    }
    cairo_new_path(pen);
    cairo_append_path(pen, path);
    cairo_path_destroy(path);
}

/* A round head on a plinth. */
static void trace_blank(cairo_t *pen)
{
    cairo_arc(pen, 32, 26.5, 19.5, M_PI * 0.68, M_PI * 2.32);
    cairo_curve_to(pen, 42.5, 47, 45, 49.5, 48, 50.5);
    cairo_curve_to(pen, 51.5, 51.5, 52, 54, 52, FLOOR - 1);
    cairo_line_to(pen, 12, FLOOR - 1);
    cairo_curve_to(pen, 12, 54, 12.5, 51.5, 16, 50.5);
    cairo_curve_to(pen, 19, 49.5, 21.5, 47, 21.5, 43);
    cairo_close_path(pen);
}

static void draw_blank_lines(cairo_t *pen, bool black)
{
    trace_blank(pen);
    if (black) cairo_fill_preserve(pen);
    cairo_set_line_width(pen, BLANK_LINE);
    cairo_stroke(pen);
    cairo_set_operator(pen, black ? CAIRO_OPERATOR_CLEAR : CAIRO_OPERATOR_OVER);
    cairo_set_line_width(pen, 1.8);
    cairo_move_to(pen, black ? 20 : 17, 51);
    cairo_line_to(pen, black ? 44 : 47, 51);
    cairo_stroke(pen);
}

static void draw_body(cairo_t *pen, enum figure figure, bool black)
{
    if (figure == FIGURE_BLANK)
        trace_blank(pen);
    else
        trace_glyph(pen, figure, black);
    each_contour(pen, OUTLINE | INNER, cairo_fill); /* one by one, which closes the holes */
}

/* The points of the white queen's crown are so narrow that they would be nearly all outline. */
static void widen_points(cairo_t *pen)
{
    const double brim = 39.5, loss = 0.75;
    cairo_new_path(pen);
    cairo_rectangle(pen, 0, 0, TILE_SIZE, brim);
    cairo_clip(pen);
    trace_glyph(pen, FIGURE_QUEEN, false);
    cairo_set_line_width(pen, 2 * loss);
    each_contour(pen, INNER, cairo_stroke);
}

static void draw_lines(cairo_t *pen, enum figure figure, bool black)
{
    if (figure == FIGURE_BLANK) {
        draw_blank_lines(pen, black);
        return;
    }
    trace_glyph(pen, figure, black);
    cairo_fill_preserve(pen);
    cairo_set_line_width(pen, 2 * OUTLINE_GAIN);
    each_contour(pen, OUTLINE, cairo_stroke);
    cairo_set_operator(pen, CAIRO_OPERATOR_CLEAR);
    cairo_set_line_width(pen, 2 * INNER_LINE_LOSS);
    if (!black) each_contour(pen, INNER, cairo_stroke);
    if (!black && figure == FIGURE_QUEEN) widen_points(pen);
}

static cairo_t *begin_square(enum tile_scale scale)
{
    cairo_t *pen = begin_mask();
    double factor = scale == SCALE_BOARD ? 1 : (double)TILE_SMALL_SIZE / TILE_SIZE;
    cairo_scale(pen, factor, factor);
    return pen;
}

static void print_set(enum tile_scale scale, bool black)
{
    printf("{");
    for (enum figure figure = 0; figure < FIGURE_COUNT; figure++) {
        printf("{");
        cairo_t *pen = begin_square(scale);
        draw_body(pen, figure, black);
        print_mask(pen);
        pen = begin_square(scale);
        draw_lines(pen, figure, black);
        print_mask(pen);
        printf("},\n");
    }
    printf("},");
}

void print_figures(void)
{
    symbols = open_font(SYMBOLS_FONT);
    printf("const struct figure_masks tile_figures[SCALE_COUNT][2][FIGURE_COUNT] = {\n");
    for (enum tile_scale scale = 0; scale < SCALE_COUNT; scale++) {
        printf("{");
        print_set(scale, false);
        print_set(scale, true);
        printf("},\n");
    }
    printf("};\n");
}

/* The page's pieces are SVG, in tenths of a pixel. */
static void print_path(cairo_t *pen)
{
    cairo_path_t *path = cairo_copy_path(pen);
    printf("%%3Cpath d='");
    for (const cairo_path_data_t *part = path->data; part < path->data + path->num_data;
         part += part->header.length) {
        putchar("MLCZ"[part->header.type]);
        for (int i = 1; i < part->header.length; i++)
            printf("%.0f %.0f ", 10 * part[i].point.x, 10 * part[i].point.y);
    }
    printf("'/%%3E");
    cairo_path_destroy(path);
}

/* Ends the group before, and begins one with that paint. */
static void print_paint(const char *fill, const char *stroke, double width)
{
    printf("%%3C/g%%3E%%3Cg fill='%s' stroke='%s' stroke-width='%.0f'%%3E", fill, stroke, 10 * width);
}

static void print_figure_paths(cairo_t *pen, enum figure figure, bool is_black)
{
    const char *white = "%23fffdf8", *black = "%23171513";
    if (figure == FIGURE_BLANK) {
        trace_blank(pen);
        print_paint(is_black ? black : white, black, BLANK_LINE);
        print_path(pen);
        cairo_new_path(pen);
        cairo_move_to(pen, is_black ? 20 : 17, 51);
        cairo_line_to(pen, is_black ? 44 : 47, 51);
        print_paint("none", is_black ? white : black, 1.8);
        print_path(pen);
        return;
    }
    trace_glyph(pen, figure, is_black);
    print_paint(white, black, 2 * OUTLINE_GAIN);
    each_contour(pen, OUTLINE, print_path);
    print_paint(black, "none", 0);
    print_path(pen);
    print_paint("none", white, 2 * INNER_LINE_LOSS);
    if (!is_black) each_contour(pen, INNER, print_path);
}

void print_figure_styles(void)
{
    symbols = open_font(SYMBOLS_FONT);
    for (int i = 0; i < 2 * FIGURE_COUNT; i++) {
        printf(".figure-%c%c{background-image:url(\"data:image/svg+xml,%%3Csvg "
               "xmlns='http://www.w3.org/2000/svg' "
               "viewBox='0 0 %d %d' stroke-linejoin='round' stroke-linecap='round'%%3E%%3Cg%%3E",
               "wb"[i % 2], "PNBRQKX"[i / 2], 10 * TILE_SIZE, 10 * TILE_SIZE);
        cairo_t *pen = begin_square(SCALE_BOARD);
        print_figure_paths(pen, (enum figure)(i / 2), i % 2);
        cairo_destroy(pen);
        printf("%%3C/g%%3E%%3C/svg%%3E\")}\n");
    }
}
