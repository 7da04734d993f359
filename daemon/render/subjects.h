/* The sorts of drawing, as drawing.c sees them.
 *
 * A drawing's bytes are a version (1), the subject and the theme, one byte each, and then the subject's own
 * fields, laid out as in common/packing.h. Each subject's file lists those fields. */
#pragma once

#include "common/packing.h"
#include "common/wording.h"
#include "daemon/render/canvas.h"
#include "daemon/render/drawing.h"

/* The numbers are stored: add new ones at the end. */
enum subject_id {
    SUBJECT_BOARD,
    SUBJECT_ARMY,
    SUBJECT_TABLE,
    SUBJECT_BRACKET,
    SUBJECT_GRAPH,
    SUBJECT_CHART,
    SUBJECT_COUNT
};

/* A drawing that is being read back. It outlasts the value that is read. */
struct drawing_reader {
    struct unpacker in;
    enum theme theme;
    const struct language *language;
    struct arena arena; /* for worded labels */
};

struct subject {
    const char *file_name;
    size_t size; /* of the value that `unpack` fills and the others take */
    /* Checks all that the others rely on. The value starts zeroed, and may point into the bytes. */
    bool (*unpack)(struct drawing_reader *reader, void *value);
    /* Ends with finish_picture(). */
    void (*paint)(const void *value, struct drawing_reader *reader, struct picture *picture);
    /* These two add text that may be unworded, to a buffer in an arena. */
    void (*describe)(const void *value, struct buffer *alt);
    void (*write)(const void *value, enum text_style style, struct buffer *out);
};

extern const struct subject board_subject, army_subject, table_subject, bracket_subject, chart_subject,
    graph_subject;

/* Closes the canvas, and leaves its PNG and size in the picture in place of any earlier ones. */
void finish_picture(struct canvas *canvas, struct picture *picture);

void pack_preamble(struct buffer *out, enum subject_id subject, enum theme theme);

/* Packs unworded text whole, and other text as one clean line, cut to more than any drawing has room for. */
void pack_label(struct buffer *out, const char *text);
/* As it was packed, and never NULL. Text that is not one line of UTF-8 marks the bytes as damaged. */
const char *unpack_unworded(struct unpacker *in);
/* The same, in the reader's language. */
const char *unpack_label(struct drawing_reader *reader);
/* Adds a label to alt text as a sentence of its own, unless it is empty. */
void describe_label(struct buffer *alt, const char *label);
/* A byte that must be below `limit`. */
uint8_t unpack_below(struct unpacker *in, unsigned limit);
