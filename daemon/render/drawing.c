#include "daemon/render/drawing.h"

#include <stdlib.h>
#include <string.h>

#include "common/utf8.h"
#include "common/wording.h"
#include "daemon/render/png.h"
#include "daemon/render/subjects.h"

enum { DRAWING_VERSION = 1, LABEL_SIZE = 256 };

static const struct subject *const subjects[SUBJECT_COUNT] = {
    [SUBJECT_BOARD] = &board_subject,
    [SUBJECT_ARMY] = &army_subject,
    [SUBJECT_TABLE] = &table_subject,
    [SUBJECT_BRACKET] = &bracket_subject,
};

void pack_preamble(struct buffer *out, enum subject_id subject, enum theme theme)
{
    pack_u8(out, DRAWING_VERSION);
    pack_u8(out, (uint8_t)subject);
    pack_u8(out, (uint8_t)theme);
}

static bool is_control(char byte)
{
    return (uint8_t)byte < ' ';
}

void pack_label(struct buffer *out, const char *text)
{
    struct buffer clean = {0};
    struct buffer words = {0};
    if (text) word_plainly(&words, NULL, text);
    styled_add_text(&clean, buffer_text(&words));
    buffer_free(&words);
    char label[LABEL_SIZE];
    utf8_copy(label, sizeof label, buffer_text(&clean));
    buffer_free(&clean);
    for (char *at = label; *at; at++)
        if (is_control(*at)) *at = ' ';
    pack_text(out, label);
}

const char *unpack_label(struct unpacker *in)
{
    const char *label = unpack_text(in);
    size_t length = label ? strlen(label) : 0;
    bool clean = label && length < LABEL_SIZE && utf8_is_valid(label, length);
    for (size_t i = 0; clean && i < length; i++)
        clean = !is_control(label[i]);
    in->damaged |= !clean;
    return clean ? label : "";
}

uint8_t unpack_below(struct unpacker *in, unsigned limit)
{
    uint8_t value = unpack_u8(in);
    in->damaged |= value >= limit;
    return value < limit ? value : 0;
}

struct unpacked {
    const struct subject *subject;
    void *value; /* to be freed */
};

static bool unpack_drawing(struct bytes bytes, struct unpacked *drawing)
{
    struct unpacker in = {.rest = bytes};
    if (unpack_u8(&in) != DRAWING_VERSION) return false;
    drawing->subject = subjects[unpack_below(&in, SUBJECT_COUNT)];
    enum theme theme = unpack_below(&in, THEME_COUNT);
    drawing->value = allocate(1, drawing->subject->size);
    if (drawing->subject->unpack(&in, theme, drawing->value) && unpacked_whole(&in)) return true;
    free(drawing->value);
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

bool drawing_to_picture(struct bytes drawing, struct picture *picture)
{
    struct unpacked unpacked;
    if (!unpack_drawing(drawing, &unpacked)) return false;
    *picture = (struct picture){.file_name = unpacked.subject->file_name};
    unpacked.subject->paint(unpacked.value, picture);

    struct buffer alt = {0};
    unpacked.subject->describe(unpacked.value, &alt);
    utf8_copy(picture->alt, sizeof picture->alt, buffer_text(&alt));
    buffer_free(&alt);
    free(unpacked.value);
    return true;
}

void picture_free(struct picture *picture)
{
    buffer_free(&picture->png);
}

bool drawing_to_text(struct bytes drawing, enum text_style style, struct buffer *out)
{
    struct unpacked unpacked;
    if (!unpack_drawing(drawing, &unpacked)) return false;
    unpacked.subject->write(unpacked.value, style, out);
    free(unpacked.value);
    return true;
}

bool drawing_to_scene(struct bytes drawing, struct scene *scene)
{
    struct unpacked unpacked;
    if (!unpack_drawing(drawing, &unpacked)) return false;
    bool is_board = unpacked.subject == &board_subject;
    if (is_board) *scene = *(const struct scene *)unpacked.value;
    free(unpacked.value);
    return is_board;
}
