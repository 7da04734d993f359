/* The title and subtitle over an army, a table or a bracket. As bytes they are two texts. */
#pragma once

#include "daemon/render/subjects.h"

enum { SHEET_MARGIN = 24, HEADING_HEIGHT = 92 };

struct heading {
    const char *title, *subtitle;
    enum theme theme;
};

struct heading unpack_heading(struct drawing_reader *reader);

/* Opens a canvas with the heading on it, and room for a body of that size at (SHEET_MARGIN, HEADING_HEIGHT).
 */
void open_sheet(struct canvas *canvas, const struct heading *heading, int body_width, int body_height);

void describe_heading(struct buffer *alt, const struct heading *heading);
/* Each line that it adds is ended. */
void write_heading(struct buffer *out, const struct heading *heading);
