/* Lists of legal steps, and their notation. */
#pragma once

#include "common/arena.h"
#include "common/buffer.h"
#include "rules/notation/notation.h"

struct steps {
    struct step *items;
    size_t count;
};

/* Every legal step, by square of origin. Free the items. */
struct steps legal_steps(const struct game_state *state);
/* Narrows the list, in place, to the moves from those squares or to the steps that end on one. */
void keep_steps_from(struct steps *steps, uint64_t squares);
void keep_steps_to(struct steps *steps, int square);

/* Notation with that game's piece letters in the reader's language. Like all of these, it is unworded. */
NEVER_NULL const char *notation_words(struct arena *arena, const struct game_state *state,
                                      const char *notation);
NEVER_NULL const char *san_words(struct arena *arena, const struct game_state *state, struct step step);
void add_san(struct buffer *out, const struct game_state *state, struct step step);
/* An item for each legal step: its SAN, as code. */
void list_steps(struct buffer *list, const struct game_state *state, const struct step *steps, size_t count);
/* The SAN of steps made one after another from `state`, with spaces between, as they could be typed. */
void add_sans(struct buffer *out, struct game_state state, const struct step *steps, size_t count);
