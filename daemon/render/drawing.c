#include "daemon/render/drawing.h"

#include <string.h>

#include "common/utf8.h"
#include "daemon/render/png.h"
#include "daemon/render/subjects.h"

enum { DRAWING_VERSION = 1, LABEL_SIZE = 256 };

static const struct subject *const subjects[SUBJECT_COUNT] = {
    [SUBJECT_BOARD] = &board_subject,     [SUBJECT_ARMY] = &army_subject,   [SUBJECT_TABLE] = &table_subject,
    [SUBJECT_BRACKET] = &bracket_subject, [SUBJECT_CHART] = &chart_subject, [SUBJECT_GRAPH] = &graph_subject,
};

void pack_preamble(struct buffer *out, enum subject_id subject, enum theme theme)
{
    pack_u8(out, DRAWING_VERSION);
    pack_u8(out, (uint8_t)subject);
    pack_u8(out, (uint8_t)theme);
}

static const char *clean_line(struct arena *arena, const char *text)
{
    struct buffer clean = {.arena = arena};
    styled_add_text(&clean, text);
    char *line = arena_allocate(arena, clean.length < LABEL_SIZE ? clean.length + 1 : LABEL_SIZE, 1);
    utf8_copy(line, LABEL_SIZE, buffer_text(&clean));
    for (char *at = line; (at = strpbrk(at, "\n\t"));)
        *at = ' ';
    return line;
}

void pack_label(struct buffer *out, const char *text)
{
    struct arena arena = {0};
    pack_text(out, !text || !*text ? "" : is_unworded(text) ? text : clean_line(&arena, text));
    arena_free(&arena);
}

const char *unpack_unworded(struct unpacker *in)
{
    const char *label = unpack_text(in);
    bool is_sound = label && utf8_is_valid(label, strlen(label));
    if (is_sound && !is_unworded(label))
        for (const char *at = label; is_sound && *at; at++)
            is_sound = (uint8_t)*at >= ' ' && at - label < LABEL_SIZE - 1;
    in->damaged |= !is_sound;
    return is_sound ? label : "";
}

const char *unpack_label(struct drawing_reader *reader)
{
    const char *label = unpack_unworded(&reader->in);
    if (!is_unworded(label)) return label;
    return clean_line(&reader->arena, plain_words(&reader->arena, reader->language, label));
}

void describe_label(struct buffer *alt, const char *label)
{
    if (*label) say(alt, WORDS_IN("a label, read aloud", "{label}.", STYLED("label", label)));
}

uint8_t unpack_below(struct unpacker *in, unsigned limit)
{
    uint8_t value = unpack_u8(in);
    in->damaged |= value >= limit;
    return value < limit ? value : 0;
}

struct unpacked {
    struct drawing_reader reader; /* free its arena */
    const struct subject *subject;
    void *value;
};

static bool unpack_drawing(struct bytes bytes, const struct language *language, struct unpacked *drawing)
{
    struct drawing_reader *reader = &drawing->reader;
    *reader = (struct drawing_reader){.in.rest = bytes, .language = language};
    if (unpack_u8(&reader->in) != DRAWING_VERSION) return false;
    drawing->subject = subjects[unpack_below(&reader->in, SUBJECT_COUNT)];
    reader->theme = unpack_below(&reader->in, THEME_COUNT);
    drawing->value = arena_allocate(&reader->arena, 1, drawing->subject->size);
    if (drawing->subject->unpack(reader, drawing->value) && unpacked_whole(&reader->in)) return true;
    arena_free(&reader->arena);
    return false;
}

void finish_picture(struct canvas *canvas, struct picture *picture)
{
    picture_free(picture);
    picture->width = canvas->width;
    picture->height = canvas->height;
    canvas_to_png(canvas, &picture->png);
    canvas_close(canvas);
}

bool drawing_to_png(struct bytes drawing, const struct language *language, struct picture *picture)
{
    struct unpacked unpacked;
    if (!unpack_drawing(drawing, language, &unpacked)) return false;
    *picture = (struct picture){.file_name = unpacked.subject->file_name};
    unpacked.subject->paint(unpacked.value, &unpacked.reader, picture);

    struct buffer alt = {.arena = &unpacked.reader.arena};
    unpacked.subject->describe(unpacked.value, &alt);
    utf8_copy(picture->alt, sizeof picture->alt, plain_words(alt.arena, language, buffer_text(&alt)));
    arena_free(&unpacked.reader.arena);
    return true;
}

void picture_free(struct picture *picture)
{
    buffer_free(&picture->png);
}

bool drawing_to_lines(struct bytes drawing, const struct language *language, enum text_style style,
                      struct buffer *out)
{
    struct unpacked unpacked;
    if (!unpack_drawing(drawing, language, &unpacked)) return false;
    struct buffer text = {.arena = &unpacked.reader.arena};
    unpacked.subject->write(unpacked.value, style, &text);
    word_plainly(out, language, buffer_text(&text));
    arena_free(&unpacked.reader.arena);
    return true;
}

bool drawing_to_scene(struct bytes drawing, struct scene *scene)
{
    struct unpacked unpacked;
    if (!unpack_drawing(drawing, NULL, &unpacked)) return false;
    bool is_board = unpacked.subject == &board_subject;
    if (is_board) *scene = *(const struct scene *)unpacked.value;
    arena_free(&unpacked.reader.arena);
    return is_board;
}
