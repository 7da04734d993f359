/* The piece letters that the writer of a move is known to use. */
#pragma once

#include "rules/notation/typed.h"

enum { MOST_ALPHABETS = 2 };

/* One for each language in which they are shown moves. A letter that these disagree on is never played
 * unasked. Wherever there is a pointer to this, NULL stands for English alone. */
struct alphabets {
    /* UTF-8, for the knight, bishop, rook, queen and king. NULL is English. */
    const char *const *letters[MOST_ALPHABETS];
    size_t count;
};

/* What the letter at some place in a word is in those alphabets. */
struct own_letter {
    unsigned kinds; /* bit n is enum kind n; 0 if they do not have it */
    size_t length;
    bool is_capital;
};

struct own_letter own_letter_at(const struct word *word, size_t index, const struct alphabets *alphabets);
