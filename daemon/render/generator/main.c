#include <cairo-ft.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "daemon/render/generator/generator.h"

enum { SHEET = 160, ORIGIN = SHEET / 2, MAX_COVERS = 4 << 20 };

static const char *font_folder;
static FT_Library freetype;
static uint8_t covers[MAX_COVERS];
static size_t cover_count;

cairo_font_face_t *open_font(const char *file)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", font_folder, file);
    FT_Face face;
    if (FT_New_Face(freetype, path, 0, &face) != 0) {
        fprintf(stderr,
                "Cannot read the font %s. Install fonts-noto-core, or set NOTO_FONTS to its folder.\n", path);
        exit(EXIT_FAILURE);
    }
    return cairo_ft_font_face_create_for_ft_face(face, 0);
}

unsigned long glyph_number(cairo_t *pen, unsigned code_point)
{
    cairo_scaled_font_t *font = cairo_get_scaled_font(pen);
    unsigned long number = FT_Get_Char_Index(cairo_ft_scaled_font_lock_face(font), code_point);
    cairo_ft_scaled_font_unlock_face(font);
    return number;
}

cairo_t *begin_mask(void)
{
    cairo_surface_t *sheet = cairo_image_surface_create(CAIRO_FORMAT_A8, SHEET, SHEET);
    cairo_t *pen = cairo_create(sheet);
    cairo_surface_destroy(sheet);
    cairo_translate(pen, ORIGIN, ORIGIN);
    cairo_set_line_cap(pen, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(pen, CAIRO_LINE_JOIN_ROUND);
    return pen;
}

static uint8_t cover_at(const uint8_t *alpha, int stride, int x, int y)
{
    return (uint8_t)((alpha[y * stride + x] * COVER_FULL + 127) / 255);
}

struct bounds {
    int left, top, right, bottom;
};

static struct bounds inked_bounds(const uint8_t *alpha, int stride)
{
    struct bounds box = {SHEET, SHEET, 0, 0};
    for (int y = 0; y < SHEET; y++) {
        for (int x = 0; x < SHEET; x++) {
            if (cover_at(alpha, stride, x, y) == 0) continue;
            box.left = x < box.left ? x : box.left;
            box.top = y < box.top ? y : box.top;
            box.right = x >= box.right ? x + 1 : box.right;
            box.bottom = y + 1;
        }
    }
    return box.right > 0 ? box : (struct bounds){ORIGIN, ORIGIN, ORIGIN, ORIGIN};
}

void print_mask(cairo_t *pen)
{
    if (cairo_status(pen) != CAIRO_STATUS_SUCCESS || cover_count + (size_t)SHEET * SHEET > MAX_COVERS) {
        fprintf(stderr, "Cannot draw a tile after %zu bytes: %s\n", cover_count,
                cairo_status_to_string(cairo_status(pen)));
        exit(EXIT_FAILURE);
    }
    cairo_surface_t *sheet = cairo_get_target(pen);
    cairo_surface_flush(sheet);
    const uint8_t *alpha = cairo_image_surface_get_data(sheet);
    int stride = cairo_image_surface_get_stride(sheet);
    struct bounds box = inked_bounds(alpha, stride);
    printf("{%d,%d,%d,%d,%zu},", box.left - ORIGIN, box.top - ORIGIN, box.right - box.left,
           box.bottom - box.top, cover_count);
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++)
            covers[cover_count++] = cover_at(alpha, stride, x, y);
    cairo_destroy(pen);
}

/* As a string, which compiles many times faster than a list of numbers. */
static void print_covers(void)
{
    printf("const uint8_t tile_covers[] = \"");
    for (size_t i = 0; i < cover_count; i++)
        printf(i % 2000 == 1999 ? "\\%o\"\n\"" : "\\%o", covers[i]);
    printf("\";\n");
}

static void print_tiles(void)
{
    printf("// Written by daemon/render/generator. The glyphs are from the Noto fonts (SIL Open Font License "
           "1.1).\n"
           "#include \"daemon/render/tiles.h\"\n");
    print_figures();
    print_icons();
    print_fonts();
    print_palettes();
    print_covers();
}

int main(int argc, char **argv)
{
    if (argc != 2 && !(argc == 3 && strcmp(argv[2], "--css") == 0)) {
        fprintf(stderr, "usage: %s FONT-FOLDER [--css]\n", argv[0]);
        return 2;
    }
    font_folder = argv[1];
    if (FT_Init_FreeType(&freetype) != 0) {
        fprintf(stderr, "Cannot start FreeType.\n");
        return EXIT_FAILURE;
    }
    if (argc == 3) {
        print_figure_styles();
        print_palette_styles();
    } else {
        print_tiles();
    }
    return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_SUCCESS : EXIT_FAILURE;
}
