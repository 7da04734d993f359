/* Moves in words: `knight to f3`, `take the queen`, `castle kingside`, and the short answer to a question
 * about a move. Wherever `state` may be NULL, that stands for any position with the usual six pieces. */
#pragma once

#include "common/arena.h"
#include "rules/notation/notation.h"

/* As step_read_in(), for a step in words or in notation. */
struct reading step_hear(const struct game_state *state, const char **cursor,
                         const struct alphabets *alphabets);
/* Whether a message is nothing but steps, some of them in words. `state` may be NULL. */
bool text_is_spoken(const struct game_state *state, const char *text);
/* Whether it could be so in a game of armies, whose pieces may have any name. */
bool text_may_be_spoken(const char *text);

/* The capital of the piece that the text names, in the singular or the plural, or '\0'. */
char piece_spoken_of(const struct game_state *state, const char *text);

/* What a short answer says of the step that was meant. What it leaves open is '\0' or NO_SQUARE. */
struct clue {
    char letter;            /* the capital of the piece that moves, or of what it becomes */
    unsigned foreign_kinds; /* what else a single letter may stand for: see foreign_kinds() */
    char file;
    int square; /* of the piece that moves, or of its victim */
    char wing;  /* 'k' or 'q' */
};

/* Reads a whole message such as `Q`, `a queen`, `b1`, `the one on b1` or `long`. `state` may be NULL. */
bool clue_read(const struct game_state *state, const char *text, struct clue *clue);
/* Drops the candidates of a question that the clue rules out. */
void clue_apply(const struct clue *clue, const struct game_state *state, struct reading *question);
/* Where the answer was one letter, takes it as the writer's language has it. */
void clue_use_alphabets(struct clue *clue, const char *text, enum reading_type asked,
                        const struct alphabets *alphabets);
/* A short answer that would pick the first candidate alone, unworded; or NULL. */
const char *clue_example(struct arena *arena, const struct game_state *state, const struct reading *question);
