/* Lines with letters that are not compiled in, shaped and drawn from the system's fonts. Any thread may call
 * these. */
#pragma once

#include "daemon/render/canvas.h"

/* In the order of writing. */
struct letter {
    uint32_t character;
    const struct glyph *glyph; /* NULL if it is to come from a system font */
    bool is_attached;          /* an accent or vowel sign, which takes the font of the letter before it */
};

struct pen {
    struct canvas *canvas;
    int x, baseline;
    enum ink ink;
};

bool system_fonts_have(uint32_t character);
/* Returns the width, and only measures if `pen` is NULL. One of the letters must have passed
 * system_fonts_have(). */
int system_fonts_draw(const struct letter *letters, size_t count, enum face face, const struct pen *pen);
