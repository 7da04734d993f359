/* The names of games, sides, pieces, squares and dice. Those that are words are unworded, for STYLED(): each
 * is a noun that a translation can give cases and a gender. */
#pragma once

#include "common/sentence.h"
#include "rules/notation/notation.h"

const char *variant_title(const struct variant *variant); /* "Dice Chess" */
const char *colour_words(enum colour colour);             /* "White" */

/* "knight", or "piece" for KIND_COUNT. */
const char *kind_words(enum kind kind);
const char *plural_kind_words(enum kind kind); /* "knights" */

/* "white knight", given the words for the piece. */
const char *coloured_piece_words(struct arena *arena, enum colour colour, const char *piece);
/* "knight", or the name that its army gives it. */
const char *piece_words(const struct game_state *state, char piece);
/* The same, with its colour. */
const char *owned_piece_words(struct arena *arena, const struct game_state *state, char piece);
/* The name that is typed for it, or NULL if there is no such kind. A NULL state has the usual six. */
const char *kind_name(const struct game_state *state, char piece);

/* What restarts the count of quiet turns: "capture or pawn move". */
const char *progress_words(const struct game_state *state);

/* "⚄", or "" for no face. */
const char *face_glyph(int face);
/* "⚁ ⚄" */
struct short_text faces_text(int first, int second);

/* "a3–h3, c4, f4" */
const char *square_ranges(struct arena *arena, uint64_t squares);
/* An item for each square. */
void list_squares(struct buffer *list, uint64_t squares);

/* Slots. */
#define SQUARE(name, square) TEXT(name, square_text(square).text)
#define PIECE(name, state, piece) STYLED(name, piece_words(state, piece))
