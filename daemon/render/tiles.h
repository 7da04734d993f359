/* What daemon/render/generator draws at build time, so that the daemon needs no font or graphics library:
 * masks of pieces, icons and letters, and each theme's palette. All of it is constant. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "daemon/render/theme.h"

enum {
    TILE_SIZE = 64,       /* the side of a square, in pixels */
    TILE_SMALL_SIZE = 32, /* and of a square in a diagram */
    COVER_FULL = 7,       /* edges have this many steps; more would not show, and would cost bytes */
    PALETTE_SIZE = 256,
    PALETTE_SPARE = 255, /* never drawn, so an animation can make it transparent */
};

/* The colours that can be drawn with. Each is its own index in every palette. */
enum ink {
    INK_FRAME,
    INK_PANEL,
    INK_MUTED,
    INK_WHITE,
    INK_BLACK,
    INK_LIGHT,
    INK_DARK,
    INK_LIGHT_PLAYED,
    INK_DARK_PLAYED,
    INK_READY,  /* under a piece that may move */
    INK_TRAIL,  /* what was played */
    INK_OFFER,  /* what may be played */
    INK_DANGER, /* check and loss */
    INK_EFFECT, /* what the dice did */
    INK_GOLD,   /* leaders and winners */
    INK_COUNT
};

struct palette {
    uint8_t colours[PALETTE_SIZE][3];
    /* blend[ink][cover][under] is the colour nearest to that much ink over the colour `under`. */
    uint8_t blend[INK_COUNT][COVER_FULL + 1][PALETTE_SIZE];
};

/* How much of each pixel a shape covers, row by row, from tile_covers[offset]. */
struct mask {
    int16_t left, top; /* from the shape's origin */
    uint8_t width, height;
    uint32_t offset;
};

/* The outlines that a piece can have. FIGURE_BLANK leaves room for a letter. */
enum figure {
    FIGURE_PAWN,
    FIGURE_KNIGHT,
    FIGURE_BISHOP,
    FIGURE_ROOK,
    FIGURE_QUEEN,
    FIGURE_KING,
    FIGURE_BLANK,
    FIGURE_COUNT
};

/* The origin is the square's top left corner. The body is drawn in white, then the lines in black. */
struct figure_masks {
    struct mask body, lines;
};

enum tile_scale { SCALE_BOARD, SCALE_SMALL, SCALE_COUNT };

/* The origin is the centre. */
enum icon { ICON_CROWN, ICON_SHIELD, ICON_PLUS, ICON_RETURN, ICON_CROSS, ICON_SIGHTS, ICON_GLOW, ICON_COUNT };

/* The origin is on the baseline. */
struct glyph {
    uint16_t code_point;
    uint8_t advance;
    struct mask mask;
};

enum face { FACE_SMALL, FACE_BODY, FACE_STRONG, FACE_TITLE, FACE_LETTER, FACE_COUNT };

enum { MISSING_LETTER = 0x25AF }; /* every font ends with this empty box */

struct font {
    const struct glyph *glyphs; /* in order of code point */
    size_t count;
    int capital_height;
};

extern const uint8_t tile_covers[];
extern const struct figure_masks tile_figures[SCALE_COUNT][2][FIGURE_COUNT]; /* White's, then Black's */
extern const struct mask tile_icons[ICON_COUNT];
extern const struct font tile_fonts[FACE_COUNT];
extern const struct palette tile_palettes[THEME_COUNT];
