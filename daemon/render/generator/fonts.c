/* Letters, for the scripts that run left to right and need no shaping. */
#include <math.h>
#include <stdbool.h>
#include <stdio.h>

#include "daemon/render/generator/generator.h"

static const double CAPITAL_HEIGHT = 0.714; /* of Noto Sans, in ems */

/* In order of code point, ASCII first. */
static const struct range {
    unsigned first, last;
    const char *family;
} ranges[] = {
    {0x0020, 0x007e, "NotoSans"},         {0x00a1, 0x02bc, "NotoSans"}, /* Latin */
    {0x0370, 0x052f, "NotoSans"},                                       /* Greek and Cyrillic */
    {0x0531, 0x0587, "NotoSansArmenian"}, {0x10d0, 0x10ff, "NotoSansGeorgian"},
    {0x1e00, 0x1eff, "NotoSans"}, /* Vietnamese and more Latin */
    {0x2010, 0x2026, "NotoSans"}, /* dashes, quotes, the ellipsis */
    {0x20ac, 0x20ac, "NotoSans"},         {0x2212, 0x2212, "NotoSans"},
};

static const struct style {
    const char *weight;
    double size;
    bool ascii_only;
} styles[FACE_COUNT] = {
    [FACE_SMALL] = {"Bold", 17, false},  [FACE_BODY] = {"Regular", 20, false},
    [FACE_STRONG] = {"Bold", 21, false}, [FACE_TITLE] = {"Bold", 28, false},
    [FACE_LETTER] = {"Bold", 31, true},
};

/* Every option is set, so that the build machine's own font settings change nothing. */
static cairo_t *begin_glyph(cairo_font_face_t *font, double size)
{
    cairo_t *pen = begin_mask();
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_set_font_options(pen, options);
    cairo_font_options_destroy(options);
    cairo_set_font_face(pen, font);
    cairo_set_font_size(pen, size);
    return pen;
}

static void print_glyph(cairo_t *pen, unsigned code_point)
{
    cairo_glyph_t glyph = {.index = glyph_number(pen, code_point)};
    cairo_text_extents_t box;
    cairo_glyph_extents(pen, &glyph, 1, &box);
    if (glyph.index == 0 || box.x_advance < 1) {
        cairo_destroy(pen);
        return;
    }
    cairo_show_glyphs(pen, &glyph, 1);
    printf("{%u,%ld,", code_point, lround(box.x_advance));
    print_mask(pen);
    printf("},\n");
}

static void print_range(const struct range *range, const struct style *style)
{
    char file[64];
    snprintf(file, sizeof file, "%s-%s.ttf", range->family, style->weight);
    cairo_font_face_t *font = open_font(file);
    for (unsigned code_point = range->first; code_point <= range->last; code_point++)
        print_glyph(begin_glyph(font, style->size), code_point);
    cairo_font_face_destroy(font);
}

/* The empty box that stands for a letter which no font here has. */
static void print_missing_letter(double size)
{
    cairo_t *pen = begin_mask();
    double width = round(size * 0.45), height = round(size * CAPITAL_HEIGHT);
    cairo_rectangle(pen, 2.5, 0.5 - height, width, height - 1);
    cairo_set_line_width(pen, 1);
    cairo_stroke(pen);
    printf("{%d,%ld,", MISSING_LETTER, lround(width + 5));
    print_mask(pen);
    printf("},\n");
}

void print_fonts(void)
{
    for (enum face face = 0; face < FACE_COUNT; face++) {
        printf("static const struct glyph glyphs_%u[] = {\n", face);
        size_t count = styles[face].ascii_only ? 1 : sizeof ranges / sizeof *ranges;
        for (size_t i = 0; i < count; i++)
            print_range(&ranges[i], &styles[face]);
        print_missing_letter(styles[face].size);
        printf("};\n");
    }
    printf("const struct font tile_fonts[FACE_COUNT] = {\n");
    for (enum face face = 0; face < FACE_COUNT; face++)
        printf("{glyphs_%u, sizeof glyphs_%u / sizeof(struct glyph), %ld},\n", face, face,
               lround(styles[face].size * CAPITAL_HEIGHT));
    printf("};\n");
}
