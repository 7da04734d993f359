#include "daemon/render/lettering.h"

#include <stdlib.h>
#include <string.h>
#include <unictype.h>
#include <uninorm.h>

#include "common/unicode.h"
#include "common/utf8.h"
#include "common/wording.h"

enum { ELLIPSIS = 0x2026 };

/* A letter with its accents composed, or the plain character behind an unusual space or a fancy letter (𝓐,
 * Ａ). */
static uint32_t plain_character(const char *start, const char *end)
{
    size_t length;
    char *plain =
        (char *)u8_normalize(UNINORM_NFKC, (const uint8_t *)start, (size_t)(end - start), NULL, &length);
    if (!plain) abort();
    const char *at = plain;
    uint32_t character = utf8_next(&at, plain + length);
    free(plain);
    return character;
}

/* Emoji, loose accents and invisible characters, which are better left out than drawn as boxes. */
static bool is_decoration(uint32_t character)
{
    return uc_is_general_category_withtable(character,
                                            UC_CATEGORY_MASK_M | UC_CATEGORY_MASK_S | UC_CATEGORY_MASK_C);
}

static const struct glyph *find_glyph(enum face face, uint32_t character)
{
    const struct font *font = &tile_fonts[face];
    if (character >= ' ' && character <= '~') return &font->glyphs[character - ' '];
    size_t low = 0, high = font->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (font->glyphs[middle].code_point == character) return &font->glyphs[middle];
        if (font->glyphs[middle].code_point < character)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

struct glyph_reader {
    const char *at, *end;
    enum face face;
};

static struct glyph_reader read_glyphs(const char *text, enum face face)
{
    return (struct glyph_reader){text, text + strlen(text), face};
}

/* NULL at the end. */
static const struct glyph *next_glyph(struct glyph_reader *reader)
{
    while (reader->at < reader->end) {
        const char *start = reader->at;
        uint32_t character = utf8_next(&reader->at, reader->end);
        const struct glyph *glyph = find_glyph(reader->face, character);
        const char *end = *reader->at & 0x80 ? after_grapheme(start, reader->end) : reader->at;
        if (glyph && end == reader->at) return glyph;
        reader->at = end;
        const struct glyph *plain = find_glyph(reader->face, plain_character(start, end));
        if (plain || glyph) return plain ? plain : glyph;
        if (!is_decoration(character)) return find_glyph(reader->face, MISSING_LETTER);
    }
    return NULL;
}

int words_width(const char *text, enum face face)
{
    int width = 0;
    struct glyph_reader reader = read_glyphs(text, face);
    for (const struct glyph *glyph; (glyph = next_glyph(&reader));)
        width += glyph->advance;
    return width;
}

bool words_are_drawable(const char *text)
{
    int balance = 0;
    struct glyph_reader reader = read_glyphs(text, FACE_STRONG);
    for (const struct glyph *glyph; (glyph = next_glyph(&reader));)
        if (glyph->code_point != ' ') balance += glyph->code_point == MISSING_LETTER ? -1 : 1;
    return balance > 0;
}

int draw_words(struct canvas *canvas, const char *text, struct lettering lettering, int x, int middle,
               int room)
{
    const struct glyph *ellipsis =
        words_width(text, lettering.face) > room ? find_glyph(lettering.face, ELLIPSIS) : NULL;
    int baseline = middle + tile_fonts[lettering.face].capital_height / 2;
    int limit = ellipsis ? room - ellipsis->advance : room, width = 0;
    struct glyph_reader reader = read_glyphs(text, lettering.face);
    for (const struct glyph *glyph; (glyph = next_glyph(&reader)) && width + glyph->advance <= limit;) {
        canvas_stamp(canvas, &glyph->mask, x + width, baseline, solid(lettering.ink));
        width += glyph->advance;
    }
    if (!ellipsis || limit < 0) return width;
    canvas_stamp(canvas, &ellipsis->mask, x + width, baseline, solid(lettering.ink));
    return width + ellipsis->advance;
}

void draw_unworded(struct canvas *canvas, const char *text, struct lettering lettering, int x, int middle,
                   int room)
{
    struct arena arena = {0};
    draw_words(canvas, plain_words(&arena, canvas->language, text), lettering, x, middle, room);
    arena_free(&arena);
}

int draw_words_before(struct canvas *canvas, const char *text, struct lettering lettering, int right,
                      int middle, int room)
{
    int width = words_width(text, lettering.face);
    if (width > room) width = room;
    draw_words(canvas, text, lettering, right - width, middle, width);
    return width;
}

void draw_letter(struct canvas *canvas, char letter, enum face face, int x, int y, struct paint paint)
{
    const struct mask *mask = &find_glyph(face, (uint8_t)letter)->mask;
    canvas_stamp(canvas, mask, x - mask->left - mask->width / 2, y + tile_fonts[face].capital_height / 2,
                 paint);
}
