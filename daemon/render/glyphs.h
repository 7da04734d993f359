/* The compiled-in letters: Latin, Greek, Cyrillic, Armenian and Georgian. */
#pragma once

#include "daemon/render/tiles.h"

const struct glyph *find_glyph(enum face face, uint32_t character); /* or NULL */

struct glyph_reader {
    const char *start, *at; /* around the letter last read, with its accents */
    const char *end;
    enum face face;
};

struct glyph_reader read_glyphs(const char *text, enum face face);
/* NULL at the end. Emoji and loose accents are passed over, and any other letter is MISSING_LETTER. */
const struct glyph *next_glyph(struct glyph_reader *reader);
