#include "daemon/render/system_fonts.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unictype.h>

#include "common/arena.h"
#include "daemon/render/font_libraries.h"
#include "daemon/render/glyphs.h"

enum { SUBPIXELS = 64, LARGEST_GLYPH = UINT8_MAX };

struct system_font {
    const uc_script_t *script;
    bool is_bold;
    FT_Face face;
    hb_font_t *shaper;
    struct system_font *next;
};

/* All is set up once and kept. A FreeType face serves one thread at a time, so `lock` is held while drawing.
 */
static const struct font_libraries *lib;
static FcCharSet *covered; /* by any font */
static FT_Library freetype;
static struct system_font *open_fonts;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static FcPattern *completed(FcPattern *pattern)
{
    if (!pattern) abort();
    lib->FcConfigSubstitute(NULL, pattern, FcMatchPattern);
    lib->FcDefaultSubstitute(pattern);
    return pattern;
}

static void find_coverage(void)
{
    lib = font_libraries();
    if (!lib || lib->FT_Init_FreeType(&freetype) != 0) return;
    FcPattern *any = completed(lib->FcPatternBuild(NULL, FC_SCALABLE, FcTypeBool, FcTrue, NULL));
    FcResult result;
    FcFontSet *fonts = lib->FcFontSort(NULL, any, FcTrue, &covered, &result);
    if (fonts) lib->FcFontSetDestroy(fonts);
    lib->FcPatternDestroy(any);
}

bool system_fonts_have(uint32_t character)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_coverage);
    return covered && lib->FcCharSetHasChar(covered, character);
}

/* Noto Sans matches the compiled-in letters best, but any font that has the character will do. */
static FT_Face open_face(uint32_t character, const uc_script_t *script, bool is_bold)
{
    char family[64];
    snprintf(family, sizeof family, "Noto Sans %s", script ? script->name : "");
    FcCharSet *wanted = lib->FcCharSetCreate();
    lib->FcCharSetAddChar(wanted, character);
    FcPattern *pattern = completed(lib->FcPatternBuild(
        NULL, FC_FAMILY, FcTypeString, family, FC_CHARSET, FcTypeCharSet, wanted, FC_WEIGHT, FcTypeInteger,
        is_bold ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR, FC_SCALABLE, FcTypeBool, FcTrue, NULL));
    FcResult result;
    FcPattern *match = lib->FcFontMatch(NULL, pattern, &result);
    FcChar8 *file;
    int index;
    FT_Face face = NULL;
    if (match && lib->FcPatternGetString(match, FC_FILE, 0, &file) == FcResultMatch &&
        lib->FcPatternGetInteger(match, FC_INDEX, 0, &index) == FcResultMatch &&
        lib->FT_New_Face(freetype, (const char *)file, index, &face) != 0)
        face = NULL;
    if (face && (!FT_IS_SCALABLE(face) || !lib->FT_Get_Char_Index(face, character))) {
        lib->FT_Done_Face(face);
        face = NULL;
    }
    if (match) lib->FcPatternDestroy(match);
    lib->FcPatternDestroy(pattern);
    lib->FcCharSetDestroy(wanted);
    return face;
}

/* NULL if the font that has the character cannot be read. */
static struct system_font *font_for(uint32_t character, bool is_bold)
{
    const uc_script_t *script = uc_script(character);
    struct system_font **link = &open_fonts;
    for (; *link; link = &(*link)->next)
        if ((*link)->script == script && (*link)->is_bold == is_bold &&
            lib->FT_Get_Char_Index((*link)->face, character))
            return *link;
    FT_Face face = open_face(character, script, is_bold);
    if (!face) return NULL;
    *link = allocate(1, sizeof **link);
    **link = (struct system_font){script, is_bold, face, lib->hb_ft_font_create_referenced(face), NULL};
    return *link;
}

struct line {
    enum face face;
    int count;
    uint32_t *characters;
    struct system_font **fonts; /* NULL for a compiled-in letter */
    FriBidiLevel *levels;       /* odd where it runs from right to left */
    FriBidiStrIndex *order;     /* of the letters, from the left */
    bool *is_drawn;
    const struct pen *pen;
    int advance; /* in subpixels */
};

/* A stretch of a line in one font and direction. */
struct run {
    int first, count;
};

static int in_pixels(int subpixels)
{
    return (subpixels + SUBPIXELS / 2) / SUBPIXELS;
}

static void draw_glyph(const struct pen *pen, FT_Face face, unsigned glyph, int x, int y)
{
    if (lib->FT_Load_Glyph(face, glyph, FT_LOAD_RENDER | FT_LOAD_NO_BITMAP | FT_LOAD_NO_HINTING) != 0) return;
    const FT_Bitmap *bitmap = &face->glyph->bitmap;
    if (bitmap->pixel_mode != FT_PIXEL_MODE_GRAY || bitmap->width > LARGEST_GLYPH ||
        bitmap->rows > LARGEST_GLYPH)
        return;
    for (unsigned row = 0; row < bitmap->rows; row++) {
        uint8_t covers[LARGEST_GLYPH];
        const uint8_t *greys = bitmap->buffer + (ptrdiff_t)row * bitmap->pitch;
        for (unsigned i = 0; i < bitmap->width; i++)
            covers[i] = (uint8_t)((greys[i] * COVER_FULL + UINT8_MAX / 2) / UINT8_MAX);
        struct box box = {pen->x + x + face->glyph->bitmap_left,
                          pen->baseline - y - face->glyph->bitmap_top + (int)row, (int)bitmap->width, 1};
        canvas_cover(pen->canvas, box, covers, solid(pen->ink));
    }
}

static void shape_run(struct line *line, struct run run)
{
    struct system_font *font = line->fonts[run.first];
    /* The compiled-in capitals are five sevenths of an em. */
    lib->FT_Set_Char_Size(font->face, 0, tile_fonts[line->face].capital_height * SUBPIXELS * 7 / 5, 0, 0);
    lib->hb_ft_font_changed(font->shaper);
    hb_buffer_t *buffer = lib->hb_buffer_create();
    lib->hb_buffer_add_utf32(buffer, line->characters, line->count, (unsigned)run.first, run.count);
    lib->hb_buffer_set_direction(buffer, line->levels[run.first] % 2 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    lib->hb_buffer_guess_segment_properties(buffer);
    lib->hb_shape(font->shaper, buffer, NULL, 0);
    unsigned count;
    const hb_glyph_info_t *glyphs = lib->hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *positions = lib->hb_buffer_get_glyph_positions(buffer, NULL);
    for (unsigned i = 0; i < count; i++) {
        if (!glyphs[i].codepoint) continue; /* an accent that this font lacks */
        if (line->pen)
            draw_glyph(line->pen, font->face, glyphs[i].codepoint,
                       in_pixels(line->advance + positions[i].x_offset), positions[i].y_offset / SUBPIXELS);
        line->advance += positions[i].x_advance;
    }
    lib->hb_buffer_destroy(buffer);
}

static void stamp_letter(struct line *line, const struct glyph *glyph, bool runs_leftward)
{
    ucs4_t mirrored;
    if (runs_leftward && uc_mirror_char(glyph->code_point, &mirrored) && find_glyph(line->face, mirrored))
        glyph = find_glyph(line->face, mirrored);
    const struct pen *pen = line->pen;
    if (pen)
        canvas_stamp(pen->canvas, &glyph->mask, pen->x + in_pixels(line->advance), pen->baseline,
                     solid(pen->ink));
    line->advance += glyph->advance * SUBPIXELS;
}

static struct run run_around(const struct line *line, int index)
{
    int first = index, end = index + 1;
    while (first > 0 && line->fonts[first - 1] == line->fonts[index] &&
           line->levels[first - 1] == line->levels[index])
        first--;
    while (end < line->count && line->fonts[end] == line->fonts[index] &&
           line->levels[end] == line->levels[index])
        end++;
    return (struct run){first, end - first};
}

/* A line is read from the right only if none of its letters is read from the left, so that a caption which
 * begins with an Arabic name keeps its order. */
static bool order_line(struct line *line)
{
    FriBidiParType direction = FRIBIDI_PAR_ON;
    for (int i = 0; i < line->count; i++)
        if (uc_bidi_class(line->characters[i]) == UC_BIDI_L) direction = FRIBIDI_PAR_LTR;
    return lib->fribidi_log2vis(line->characters, line->count, &direction, NULL, NULL, line->order,
                                line->levels) > 0;
}

static void draw_line_of(struct line *line, const struct letter *letters)
{
    for (int i = 0; i < line->count; i++)
        if (!letters[i].glyph)
            line->fonts[i] = letters[i].is_attached ? line->fonts[i - 1]
                                                    : font_for(letters[i].character, line->face != FACE_BODY);
    for (int place = 0; place < line->count; place++) {
        int i = line->order[place];
        if (!line->fonts[i]) {
            stamp_letter(line, letters[i].glyph ? letters[i].glyph : find_glyph(line->face, MISSING_LETTER),
                         line->levels[i] % 2);
        } else if (!line->is_drawn[i]) {
            struct run run = run_around(line, i);
            shape_run(line, run);
            for (int j = 0; j < run.count; j++)
                line->is_drawn[run.first + j] = true;
        }
    }
}

int system_fonts_draw(const struct letter *letters, size_t count, enum face face, const struct pen *pen)
{
    struct arena arena = {0};
    struct line line = {
        .face = face,
        .count = (int)count,
        .characters = arena_allocate(&arena, count, sizeof *line.characters),
        .fonts = arena_allocate(&arena, count, sizeof(struct system_font *)),
        .levels = arena_allocate(&arena, count, sizeof *line.levels),
        .order = arena_allocate(&arena, count, sizeof *line.order),
        .is_drawn = arena_allocate(&arena, count, sizeof *line.is_drawn),
        .pen = pen,
    };
    for (size_t i = 0; i < count; i++)
        line.characters[i] = letters[i].character;
    pthread_mutex_lock(&lock);
    if (order_line(&line)) draw_line_of(&line, letters);
    pthread_mutex_unlock(&lock);
    arena_free(&arena);
    return in_pixels(line.advance);
}
