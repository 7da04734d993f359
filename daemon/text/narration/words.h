/* The small words that all narration shares. */
#pragma once

#include "daemon/text/chess_words.h"
#include "daemon/text/narration/narration.h"

const struct person *person_of(const struct players *players, int player);

/* A slot for a square's name. */
#define SQUARE(name, square) TEXT(name, square_text(square).text)
/* A slot for piece_words(). */
#define PIECE(name, state, piece) STYLED(name, piece_words(state, piece))

/* Unworded: "knight", or the name that its army gives it. */
const char *piece_words(const struct game_state *state, char piece);
/* "white knight" */
const char *owned_piece_words(struct arena *arena, const struct game_state *state, char piece);

/* "knight", or the name that its army gives it. */
const char *piece_name(const struct game_state *state, char piece);
/* The same, but NULL if there is no such kind. A NULL state has the usual six. */
const char *kind_name(const struct game_state *state, char piece);

/* What restarts the count of quiet turns: "capture or pawn move". */
const char *progress_words(const struct game_state *state);

/* "⚄", or "" for no face. */
const char *face_glyph(int face);

/* What goes before item `index` of `count`: nothing, a comma, or the conjunction. */
void add_separator(struct buffer *out, size_t index, size_t count, const char *conjunction);
/* "a3–h3, c4, f4" */
const char *square_ranges(struct arena *arena, uint64_t squares);
/* An item for each square. */
void list_squares(struct buffer *list, uint64_t squares);
/* "⚁ ⚄" */
struct short_text faces_text(int first, int second);
void add_squares(struct buffer *out, uint64_t squares);
/* Starts a new line, unless nothing has been added since `start`. */
void break_line(struct buffer *out, size_t start);

/* A constant in styled_add()'s marks, with no % in it. */
void add_marked(struct buffer *out, const char *words);

struct steps {
    struct step *items;
    size_t count;
};

/* Every legal step, by square of origin. Free the items. */
struct steps legal_steps(const struct game_state *state);
/* Narrows the list, in place, to the moves from those squares or to the steps that end on one. */
void keep_steps_from(struct steps *steps, uint64_t squares);
void keep_steps_to(struct steps *steps, int square);

/* An item for each legal step: its SAN, as code. */
void list_steps(struct buffer *list, const struct game_state *state, const struct step *steps, size_t count);
/* The SAN of steps made one after another from `state`, with spaces between, as they could be typed. */
void add_sans(struct buffer *out, struct game_state state, const struct step *steps, size_t count);

/* The first event of this type, or NULL. */
const struct rule_event *find_event(const struct rule_event *items, size_t count, enum rule_event_type type);
