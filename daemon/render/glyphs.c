#include "daemon/render/glyphs.h"

#include <assert.h>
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

static int compare_with_glyph(const void *character, const void *glyph)
{
    uint32_t wanted = *(const uint32_t *)character, found = ((const struct glyph *)glyph)->code_point;
    return (wanted > found) - (wanted < found);
}

const struct glyph *find_glyph(enum face face, uint32_t character)
{
    const struct font *font = &tile_fonts[face];
    assert(font->glyphs);
    if (character >= ' ' && character <= '~') return &font->glyphs[character - ' '];
    return bsearch(&character, font->glyphs, font->count, sizeof *font->glyphs, compare_with_glyph);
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
