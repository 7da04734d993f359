/* The sorts of drawing, as drawing.c sees them.
 *
 * A drawing's bytes are a version (1), the subject and the theme, one byte each, and then the subject's own
 * fields, laid out as in common/packing.h. Each subject's file lists those fields. */
#pragma once

#include "common/packing.h"
#include "daemon/render/canvas.h"
#include "daemon/render/drawing.h"

/* The numbers are stored: add new ones at the end. */
enum subject_id { SUBJECT_BOARD, SUBJECT_ARMY, SUBJECT_TABLE, SUBJECT_BRACKET, SUBJECT_COUNT };

struct subject {
    const char *file_name;
    size_t size; /* of the value that `unpack` fills and the others take */
    /* Checks all that the others rely on. The value starts zeroed, and may point into the bytes. */
    bool (*unpack)(struct unpacker *in, enum theme theme, void *value);
    /* Ends with finish_picture(). */
    void (*paint)(const void *value, struct picture *picture);
    void (*describe)(const void *value, struct buffer *alt);
    void (*write)(const void *value, enum text_style style, struct buffer *out);
};

extern const struct subject board_subject, army_subject, table_subject, bracket_subject;

/* Closes the canvas, and leaves its PNG and size in the picture in place of any earlier ones. */
void finish_picture(struct canvas *canvas, struct picture *picture);

void pack_preamble(struct buffer *out, enum subject_id subject, enum theme theme);

/* Packs people's words as one clean line, cut to a length that no drawing has room to show. */
void pack_label(struct buffer *out, const char *text);
/* Never NULL. Anything that pack_label() would not have written marks the bytes as damaged. */
const char *unpack_label(struct unpacker *in);
/* A byte that must be below `limit`. */
uint8_t unpack_below(struct unpacker *in, unsigned limit);
