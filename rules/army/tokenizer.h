/* The tokenizer for army text: it tidies what was pasted, and reads it a word at a time. */
#pragma once

#include "common/buffer.h"
#include "rules/army/army.h"

/* The text with plain spaces and punctuation, and no code fence. Lines keep their numbers. */
char *army_text_tidy(struct arena *arena, const char *text, size_t length);
void army_text_break_single_line(char *text);

struct army_reader {
    const char *at; /* in the current line, which ends with a NUL */
    int line;
    struct buffer spelled; /* the standard spelling of what has been read */
    struct army_error *error;
};

struct army_word {
    char text[ARMY_WORD_SIZE]; /* in lower case, cut short if need be; a mark stands alone */
    const char *end;
};

struct army_word reader_peek(const struct army_reader *reader);
struct army_word reader_next(struct army_reader *reader);
/* Moves past the next word or mark only if it is this one. */
bool reader_accept(struct army_reader *reader, const char *expected);
bool reader_at_end(const struct army_reader *reader);
/* Reads a whole number in the range, and spells it. Otherwise it reads nothing. */
bool reader_number(struct army_reader *reader, int least, int most, int *number);
/* Reads up to one of the `stops` as a name, with single spaces, and spells it. NULL if it is refused. */
const char *reader_name(struct army_reader *reader, struct arena *arena, const char *stops,
                        enum army_fault if_missing, enum army_fault if_too_long);
void reader_spell(struct army_reader *reader, const char *text);

/* These fill in the error, with the reader's line and next word, and return false. */
bool reader_fail(struct army_reader *reader, enum army_fault fault);
bool reader_fail_with(struct army_reader *reader, struct army_error error);
bool reader_fail_kind(struct army_reader *reader, const struct army_kind *kind, struct army_error error);
