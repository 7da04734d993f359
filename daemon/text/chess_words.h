/* The names of games, pieces and colours, as unworded text for STYLED(). Each is a noun that a translation
 * can give cases and a gender. */
#pragma once

#include "common/sentence.h"
#include "rules/game.h"

const char *variant_title(const struct variant *variant); /* "Dice Chess" */
const char *colour_words(enum colour colour);             /* "White" */

/* "knight", or "piece" for KIND_COUNT. */
const char *kind_words(enum kind kind);
const char *plural_kind_words(enum kind kind); /* "knights" */

/* "white knight", given the words for the piece. */
const char *coloured_piece_words(struct arena *arena, enum colour colour, const char *piece);
