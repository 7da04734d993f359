/* Words on a canvas. Text is UTF-8.
 *
 * A letter that is not compiled in (glyphs.h) comes from the system's fonts, or failing that is an empty box.
 * Emoji and loose accents are left out. */
#pragma once

#include "common/buffer.h"
#include "daemon/render/canvas.h"

struct lettering {
    enum face face;
    enum ink ink;
};

int words_width(const char *text, enum face face);

/* Whether more of the text would be drawn as letters than as boxes. */
bool words_are_drawable(const char *text);

/* Draws from `x`, with capitals centred on `middle`, and ends with an ellipsis rather than pass `room`.
 * Returns the width drawn. */
int draw_words(struct canvas *canvas, const char *text, struct lettering lettering, int x, int middle,
               int room);

/* The same for text that may be unworded, in the canvas's language. */
void draw_unworded(struct canvas *canvas, const char *text, struct lettering lettering, int x, int middle,
                   int room);

/* As draw_words(), but ending at `right`. */
int draw_words_before(struct canvas *canvas, const char *text, struct lettering lettering, int right,
                      int middle, int room);

/* One ASCII character, centred on (x, y). */
void draw_letter(struct canvas *canvas, char letter, enum face face, int x, int y, struct paint paint);
