#include "daemon/render/lettering.h"

#include <string.h>

#include "common/utf8.h"

enum { ELLIPSIS = 0x2026 };

struct range {
    uint32_t first, last;
};

/* Accents, joiners, variation selectors, skin tones and tags, which belong to the character before. */
static const struct range marks[] = {{0x0300, 0x036F},  {0x200B, 0x200F}, {0x2060, 0x206F},
                                     {0x20D0, 0x20FF},  {0xFE00, 0xFE0F}, {0x1F3FB, 0x1F3FF},
                                     {0xE0000, 0xE01EF}};
static const struct range symbols[] = {{0x2190, 0x2BFF}, {0xE000, 0xF8FF}, {0x1F000, 0x1FAFF}};
/* East Asian scripts and emoji, which take two columns. */
static const struct range wide[] = {{0x1100, 0x115F}, {0x2E80, 0xA4CF},   {0xAC00, 0xD7A3},  {0xF900, 0xFAFF},
                                    {0xFF00, 0xFF60}, {0x1F300, 0x1FAFF}, {0x20000, 0x3FFFF}};

static bool is_among(uint32_t character, const struct range *ranges, size_t count)
{
    for (size_t i = 0; i < count && character >= ranges[i].first; i++)
        if (character <= ranges[i].last) return true;
    return false;
}

/* The plain character behind an unusual space, or behind the fancy letters that people put in their names. */
static uint32_t plain_character(uint32_t character)
{
    if (character == 0xA0 || character == 0x3000 || (character >= 0x2000 && character <= 0x200A)) return ' ';
    if (character >= 0xFF01 && character <= 0xFF5E) return character - 0xFF01 + '!';
    if (character >= 0x1D7CE && character <= 0x1D7FF) return '0' + (character - 0x1D7CE) % 10;
    if (character < 0x1D400 || character > 0x1D6A3) return character;
    uint32_t letter = (character - 0x1D400) % 52;
    return letter < 26 ? 'A' + letter : 'a' + letter - 26;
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
        uint32_t character = plain_character(utf8_next(&reader->at, reader->end));
        const struct glyph *glyph = find_glyph(reader->face, character);
        if (glyph) return glyph;
        if (!is_among(character, marks, COUNT_OF(marks)) && !is_among(character, symbols, COUNT_OF(symbols)))
            return find_glyph(reader->face, MISSING_LETTER);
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

static int character_columns(uint32_t character)
{
    if (is_among(character, marks, COUNT_OF(marks))) return 0;
    return is_among(character, wide, COUNT_OF(wide)) ? 2 : 1;
}

int words_columns(const char *text)
{
    int columns = 0;
    for (const char *end = text + strlen(text); text < end;)
        columns += character_columns(utf8_next(&text, end));
    return columns;
}

void write_padded(struct buffer *out, const char *text, int columns, bool to_the_right)
{
    int spare = columns - words_columns(text);
    if (spare >= 0) {
        buffer_format(out, "%*s%s%*s", to_the_right ? spare : 0, "", text, to_the_right ? 0 : spare, "");
        return;
    }
    int left = columns - 1;
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t character = utf8_next(&text, end);
        if (character_columns(character) > left) break;
        left -= character_columns(character);
        utf8_add(out, character);
    }
    buffer_format(out, "…%*s", left, "");
}
