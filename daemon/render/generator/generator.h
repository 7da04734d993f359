/* The build-time program that prints the C source for everything in daemon/render/tiles.h. */
#pragma once

#include <cairo.h>

#include "daemon/render/tiles.h"

/* Opens a font file of the folder named on the command line, or exits with the reason. */
cairo_font_face_t *open_font(const char *file);

/* The glyph's number in the font that `pen` holds, or 0 if the font lacks it. */
unsigned long glyph_number(cairo_t *pen, unsigned code_point);

/* A pen on a clean sheet, with the origin in its middle. */
cairo_t *begin_mask(void);

/* Keeps what the pen drew, prints its `struct mask` initialiser and a comma, and frees the pen. */
void print_mask(cairo_t *pen);

void print_figures(void);
void print_icons(void);
void print_fonts(void);
void print_palettes(void);

/* The same pieces and colours, as CSS for the web page. */
void print_figure_styles(void);
void print_palette_styles(void);
