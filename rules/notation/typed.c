#include "rules/notation/typed.h"

#include <string.h>

#include "common/lookalikes.h"
#include "common/utf8.h"
#include "rules/notation/notation.h"

static const char marks[] = "+#!?.";

/* The plain form of the character at *cursor, which moves on; '\0' at the end. Every separator is a space. */
static char next_plain(const char **cursor)
{
    if (**cursor & 0x80) {
        const char *next = *cursor;
        char plain = lookalike_in_move(utf8_next(&next, next + strnlen(next, 4)));
        if (plain) {
            *cursor = next;
            return plain;
        }
    }
    if (!**cursor) return '\0';
    char plain = *(*cursor)++;
    if (strchr("\t\r\n,;`", plain)) return ' ';
    return plain;
}

static const char *skip_run(const char *cursor, const char *characters)
{
    for (;;) {
        const char *next = cursor;
        char plain = next_plain(&next);
        if (!plain) return next;
        if (!strchr(characters, plain)) return cursor;
        cursor = next;
    }
}

/* Skips separators, and move numbers such as `12.`, `12...` and `12. ...`. */
static const char *skip_to_word(const char *cursor)
{
    for (;;) {
        cursor = skip_run(cursor, " ");
        const char *dots = skip_run(cursor, "0123456789"), *after = skip_run(dots, ".");
        if (after == dots) return cursor;
        cursor = after;
    }
}

static struct word scan_word(const char *start)
{
    struct word word = {.start = start, .end = start};
    size_t length = 0;
    for (const char *next = start;; word.end = next) {
        char plain = next_plain(&next);
        if (!plain || plain == ' ') break;
        if (length < WORD_SIZE - 1) word.text[length] = plain;
        length++;
    }
    if (length >= WORD_SIZE) memcpy(word.text, "?", sizeof "?");
    return word;
}

/* The length of a word without what may follow a step: +, #, ! or ?, a full stop, and e.p. */
static size_t bare_length(const char *text)
{
    size_t length = strlen(text);
    while (length && strchr(marks, text[length - 1]))
        length--;
    size_t suffix = 0;
    if (length >= 3 && strncasecmp(text + length - 3, "e.p", 3) == 0)
        suffix = 3;
    else if (length >= 2 && strncasecmp(text + length - 2, "ep", 2) == 0)
        suffix = 2;
    for (length -= suffix; suffix && length && strchr(marks, text[length - 1]);)
        length--;
    return length;
}

struct word word_read(const char *cursor)
{
    struct word word = scan_word(skip_to_word(cursor));
    size_t length = bare_length(word.text);
    if (!length) return word;
    word.text[length] = '\0';
    for (;;) {
        struct word next = scan_word(skip_run(word.end, " "));
        if (!next.text[0] || bare_length(next.text)) return word;
        word.end = next.end;
    }
}

static bool is_letter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static bool is_take_sign(char c)
{
    return c == 'x' || c == 'X' || c == ':';
}

static bool is_link(const char *text)
{
    return !strcasecmp(text, "to") || !strcasecmp(text, "takes") || !strcmp(text, "-") ||
           !strcmp(text, "->") || (is_take_sign(text[0]) && !text[1]);
}

int word_join(const struct word *first, struct word *joined)
{
    size_t length = strlen(first->text);
    if (length < 2 || length > 3 || !is_letter(first->text[0]) || *first->end == ',' || *first->end == ';')
        return NO_SQUARE;
    int square = square_parse(first->text + length - 2);
    struct word second = word_read(first->end);
    if (is_link(second.text)) second = word_read(second.end);
    if (square == NO_SQUARE || square_parse(second.text) == NO_SQUARE ||
        length + strlen(second.text) >= WORD_SIZE)
        return NO_SQUARE;
    *joined = *first;
    memcpy(joined->text + length, second.text, strlen(second.text) + 1);
    joined->end = second.end;
    return square;
}

/* A word that is being taken apart from its end. */
struct unread_part {
    const char *text;
    size_t length;
    bool as_written;
};

static char last_of(const struct unread_part *unread)
{
    if (!unread->length) return '\0';
    return unread->text[unread->length - 1];
}

static bool take_sign(struct unread_part *unread, const char *signs)
{
    if (!unread->length || !strchr(signs, last_of(unread))) return false;
    unread->length--;
    return true;
}

static int take_rank(struct unread_part *unread)
{
    char digit = last_of(unread);
    return take_sign(unread, "12345678") ? digit - '1' : ANY_LINE;
}

static int take_file(struct unread_part *unread)
{
    char letter = last_of(unread);
    if (take_sign(unread, "abcdefgh")) return letter - 'a';
    if (!take_sign(unread, "ABCDEFGH")) return ANY_LINE;
    unread->as_written = false;
    return letter - 'A';
}

static int take_square(struct unread_part *unread)
{
    int rank = take_rank(unread), file = take_file(unread);
    return rank == ANY_LINE || file == ANY_LINE ? NO_SQUARE : square_at(file, rank);
}

/* The capital of a letter that can name a kind, or '\0'. */
static char kind_named(char letter, bool any_letter)
{
    if (!is_letter(letter) || is_take_sign(letter)) return '\0';
    if (!any_letter && kind_of_letter(piece_letter(letter)) == KIND_COUNT) return '\0';
    return piece_letter(letter);
}

/* e8Q, e8=Q, e8/Q, e8(Q); and e8= on its own, which will get a question. */
static char take_promotion(struct unread_part *unread, bool any_letter)
{
    take_sign(unread, ")");
    char letter = kind_named(last_of(unread), any_letter);
    if (letter) unread->length--;
    take_sign(unread, "(");
    take_sign(unread, "=/");
    return letter;
}

static bool take_origin(struct unread_part *unread, struct pattern *pattern)
{
    if (take_sign(unread, "@")) {
        pattern->type = PATTERN_PLACE;
        return !unread->length && !pattern->promotion && pattern->shot == NO_SQUARE;
    }
    pattern->takes = take_sign(unread, "xX:");
    bool linked = !pattern->takes && (take_sign(unread, ">") + take_sign(unread, "-"));
    pattern->from_rank = take_rank(unread);
    pattern->from_file = take_file(unread);
    if (unread->length) return false;
    if (pattern->letter || (pattern->from_file != ANY_LINE && pattern->from_rank != ANY_LINE)) return true;
    /* What is left is a pawn's move, and `bb4` is no way to write one. */
    if (pattern->from_file == ANY_LINE) return pattern->from_rank == ANY_LINE && !linked;
    return pattern->from_file != square_file(pattern->to);
}

static bool match(const char *text, bool with_letter, bool with_shot, bool any_letter,
                  struct pattern *pattern)
{
    struct unread_part unread = {text, strlen(text), true};
    *pattern = pattern_of(PATTERN_MOVE);
    if (with_letter) {
        pattern->letter = kind_named(text[0], any_letter);
        if (!pattern->letter) return false;
        unread = (struct unread_part){text + 1, unread.length - 1, pattern->letter == text[0]};
    }
    if (with_shot) {
        pattern->shot = take_square(&unread);
        if (pattern->shot == NO_SQUARE || !take_sign(&unread, "xX")) return false;
    }
    pattern->promotion = take_promotion(&unread, any_letter);
    pattern->to = take_square(&unread);
    if (pattern->to == NO_SQUARE || !take_origin(&unread, pattern)) return false;
    pattern->as_written = unread.as_written;
    return true;
}

/* How many Os or zeros a word such as O-O or 0-0-0 has; 0 for any other word. */
static int count_castling_os(const char *text)
{
    for (int count = 1; *text && strchr("Oo0", *text); count++, text += 2)
        if (text[1] != '-') return text[1] ? 0 : count;
    return 0;
}

size_t word_patterns(const struct word *word, bool any_letter, struct pattern patterns[PATTERNS_MAX])
{
    int noughts = count_castling_os(word->text);
    if (noughts == 2 || noughts == 3) {
        patterns[0] = pattern_of(noughts == 2 ? PATTERN_CASTLE_SHORT : PATTERN_CASTLE_LONG);
        return 1;
    }
    size_t count = 0;
    for (int way = 0; way < PATTERNS_MAX; way++)
        count += match(word->text, way & 1, way & 2, any_letter, &patterns[count]);
    return count;
}

bool steps_at_end(const char *cursor)
{
    return !word_read(cursor).text[0];
}

bool text_is_steps(const char *text, bool any_letter)
{
    struct pattern patterns[PATTERNS_MAX];
    struct word word = word_read(text), joined;
    if (!word.text[0]) return false;
    for (; word.text[0]; word = word_read(word.end)) {
        if (word_join(&word, &joined) != NO_SQUARE && word_patterns(&joined, any_letter, patterns))
            word = joined;
        else if (!word_patterns(&word, any_letter, patterns))
            return false;
    }
    return true;
}
