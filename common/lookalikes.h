/* Characters that phones, fonts and books put in place of plain ASCII. Letters of another script count only
 * in a move. */
#pragma once

#include "common/buffer.h"

/* Adds text with its typography undone: curly quotes, long dashes, unusual spaces, full-width forms and
 * invisible characters. Call it once, where the text comes in. */
void add_plain_typography(struct buffer *out, const char *text, size_t length);

/* The ASCII that a character stands for in a move, such as N for ♘, or '\0'. In names and talk it stands for
 * itself. */
char lookalike_in_move(uint32_t character);
