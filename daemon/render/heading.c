#include "daemon/render/heading.h"

#include "daemon/render/lettering.h"

struct heading unpack_heading(struct drawing_reader *reader)
{
    const char *title = unpack_label(reader);
    return (struct heading){title, unpack_label(reader), reader->theme};
}

void open_sheet(struct canvas *canvas, const struct heading *heading, int body_width, int body_height)
{
    canvas_open(canvas, body_width + 2 * SHEET_MARGIN, HEADING_HEIGHT + body_height + SHEET_MARGIN,
                heading->theme);
    draw_words(canvas, heading->title, (struct lettering){FACE_TITLE, INK_WHITE}, SHEET_MARGIN,
               *heading->subtitle ? 34 : 48, body_width);
    draw_words(canvas, heading->subtitle, (struct lettering){FACE_BODY, INK_MUTED}, SHEET_MARGIN, 66,
               body_width);
}

void describe_heading(struct buffer *alt, const struct heading *heading)
{
    describe_label(alt, heading->title);
    describe_label(alt, heading->subtitle);
}

void write_heading(struct buffer *out, const struct heading *heading)
{
    if (*heading->title) buffer_format(out, "%s\n", heading->title);
    if (*heading->subtitle) buffer_format(out, "%s\n", heading->subtitle);
}
