#include "daemon/render/lettering.h"

#include "common/utf8.h"
#include "common/wording.h"
#include "daemon/render/glyphs.h"
#include "daemon/render/system_fonts.h"

enum { ELLIPSIS = 0x2026, MOST_SHAPED_LETTERS = 256 /* more than fit in any picture */ };

/* Whether the glyph just read is a box that a system font can replace. */
static bool is_from_system(const struct glyph_reader *reader, const struct glyph *glyph)
{
    const char *at = reader->start;
    return glyph->code_point == MISSING_LETTER && system_fonts_have(utf8_next(&at, reader->end));
}

struct shaped_text {
    struct letter letters[MOST_SHAPED_LETTERS + 1]; /* with room for an ellipsis */
    size_t count;
};

/* False if the compiled-in letters are all that can be used. */
static bool read_shaped(struct shaped_text *shaped, const char *text, enum face face)
{
    bool needs_system = false;
    shaped->count = 0;
    struct glyph_reader reader = read_glyphs(text, face);
    for (const struct glyph *glyph; shaped->count < MOST_SHAPED_LETTERS && (glyph = next_glyph(&reader));) {
        if (!is_from_system(&reader, glyph)) {
            shaped->letters[shaped->count++] = (struct letter){glyph->code_point, glyph, false};
            continue;
        }
        needs_system = true;
        for (const char *at = reader.start; at < reader.at && shaped->count < MOST_SHAPED_LETTERS;) {
            bool is_attached = at > reader.start;
            shaped->letters[shaped->count++] = (struct letter){utf8_next(&at, reader.at), NULL, is_attached};
        }
    }
    return needs_system;
}

/* Shaping can join letters, so each shorter text is measured afresh. */
static int draw_shaped(struct shaped_text *shaped, enum face face, const struct pen *pen, int room)
{
    size_t kept = shaped->count;
    for (int width; (width = system_fonts_draw(shaped->letters, shaped->count, face, NULL)) > room;) {
        if (kept == 0) return 0;
        kept = width > 2 * room ? kept * 3 / 4 : kept - 1;
        while (kept > 0 && shaped->letters[kept].is_attached)
            kept--;
        shaped->letters[kept] = (struct letter){ELLIPSIS, find_glyph(face, ELLIPSIS), false};
        shaped->count = kept + 1;
    }
    return system_fonts_draw(shaped->letters, shaped->count, face, pen);
}

static int compiled_width(const char *text, enum face face)
{
    int width = 0;
    struct glyph_reader reader = read_glyphs(text, face);
    for (const struct glyph *glyph; (glyph = next_glyph(&reader));)
        width += glyph->advance;
    return width;
}

int words_width(const char *text, enum face face)
{
    struct shaped_text shaped;
    if (!read_shaped(&shaped, text, face)) return compiled_width(text, face);
    return system_fonts_draw(shaped.letters, shaped.count, face, NULL);
}

bool words_are_drawable(const char *text)
{
    int balance = 0;
    struct glyph_reader reader = read_glyphs(text, FACE_STRONG);
    for (const struct glyph *glyph; (glyph = next_glyph(&reader));)
        if (glyph->code_point != ' ')
            balance += glyph->code_point == MISSING_LETTER && !is_from_system(&reader, glyph) ? -1 : 1;
    return balance > 0;
}

int draw_words(struct canvas *canvas, const char *text, struct lettering lettering, int x, int middle,
               int room)
{
    int baseline = middle + tile_fonts[lettering.face].capital_height / 2;
    struct shaped_text shaped;
    if (read_shaped(&shaped, text, lettering.face))
        return draw_shaped(&shaped, lettering.face, &(struct pen){canvas, x, baseline, lettering.ink}, room);
    const struct glyph *ellipsis =
        compiled_width(text, lettering.face) > room ? find_glyph(lettering.face, ELLIPSIS) : NULL;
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
