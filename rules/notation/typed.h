/* The first half of reading a typed step, which needs no position: words, and what each could mean. */
#pragma once

#include <stddef.h>

#include "rules/board/board.h"

enum { WORD_SIZE = 24, ANY_LINE = -1 };

/* One word of a message, in plain ASCII, without its move number and any +, #, ! or ?. */
struct word {
    char text[WORD_SIZE];      /* empty at the end of the message, and "?" if it cannot be a step */
    uint32_t typed[WORD_SIZE]; /* the character behind each of those */
    const char *start, *end;   /* in the message */
};

struct word word_read(const char *cursor);
/* In any letter case. */
bool words_equal(const struct word *a, const struct word *b);
/* The kinds that the word's character at `index` could name in other languages, as foreign_kinds() has them.
 */
unsigned word_foreign_kinds(const struct word *word, size_t index);

/* Joins `e2 e4`, `Ng1 f3`, `e2 - e4` or `e2 to e4`. Returns the first word's square, or NO_SQUARE. */
int word_join(const struct word *first, struct word *joined);

enum pattern_type {
    PATTERN_MOVE,
    PATTERN_PLACE,
    PATTERN_CASTLE_SHORT,
    PATTERN_CASTLE_LONG,
    PATTERN_CAPTURE, /* known by what it takes, so `to` is optional: it is where the victim stands */
};

/* One way to read a word. What was not typed is '\0', ANY_LINE or NO_SQUARE. */
struct pattern {
    enum pattern_type type;
    char letter, promotion, victim; /* capitals */
    int from_file, from_rank;
    int to, shot;
    bool takes;      /* an x stands before the target */
    bool as_written; /* no letter had to change its case */
    bool is_foreign; /* a piece's letter was not read as the writer is known to use it */
    bool is_own;     /* it was read as that of the writer's language */
};

/* With nothing typed. */
static inline struct pattern pattern_of(enum pattern_type type)
{
    return (struct pattern){.type = type,
                            .from_file = ANY_LINE,
                            .from_rank = ANY_LINE,
                            .to = NO_SQUARE,
                            .shot = NO_SQUARE,
                            .as_written = true};
}

enum { PATTERNS_MAX = 24 };

/* Returns how many readings there are. With `own_pieces`, a letter may be any kind of an army, and is never
 * another language's. */
size_t word_patterns(const struct word *word, bool own_pieces, struct pattern patterns[PATTERNS_MAX]);
/* The same, for a writer who uses those letters. */
struct alphabets;
size_t word_patterns_in(const struct word *word, bool own_pieces, const struct alphabets *alphabets,
                        struct pattern patterns[PATTERNS_MAX]);
