#include "daemon/render/glyphs.h"

#include <stdlib.h>
#include <string.h>
#include <unictype.h>
#include <uninorm.h>

#include "common/unicode.h"
#include "common/utf8.h"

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

const struct glyph *find_glyph(enum face face, uint32_t character)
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

struct glyph_reader read_glyphs(const char *text, enum face face)
{
    return (struct glyph_reader){text, text, text + strlen(text), face};
}

const struct glyph *next_glyph(struct glyph_reader *reader)
{
    while (reader->at < reader->end) {
        const char *start = reader->start = reader->at;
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
