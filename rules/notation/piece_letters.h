/* The letters that each language gives the standard pieces. */
#pragma once

#include <stddef.h>

#include "rules/board/board.h"

struct piece_letters {
    const char *language;            /* its ISO 639-1 code */
    const char *letters[KIND_COUNT]; /* UTF-8, by enum kind; a pawn's move is written with none */
};

/* English first, and NULL past the last. */
const struct piece_letters *piece_letters_at(size_t index);

/* The kinds that these characters stand for in a language other than English, in either letter case. Bit n is
 * enum kind n. */
unsigned foreign_kinds(const uint32_t *characters, size_t count);
