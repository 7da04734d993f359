#include "rules/notation/typed.h"

#include <string.h>
#include <unicase.h>

#include "common/lookalikes.h"
#include "common/utf8.h"
#include "rules/board/attacks.h"
#include "rules/notation/alphabets.h"
#include "rules/notation/notation.h"
#include "rules/notation/piece_letters.h"

enum { SHORTEST_WITH_LETTER = 3 };

static const char marks[] = "+#!?.";

/* Stands in a word's text for a character that looks like nothing in ASCII. */
#define NOT_ASCII '\x7f'

/* The character at *cursor, which moves on; 0 at the end. */
static uint32_t next_character(const char **cursor)
{
    if (**cursor & 0x80) return utf8_next(cursor, *cursor + strnlen(*cursor, 4));
    return **cursor ? (uint32_t) * (*cursor)++ : 0;
}

/* Every separator is a space. */
static char plain_form(uint32_t character)
{
    if (character >= 0x80) {
        char plain = lookalike_in_move(character);
        return (char)(plain ? plain : NOT_ASCII);
    }
    return (char)(character && strchr("\t\r\n,;`", (int)character) ? ' ' : character);
}

static const char *skip_run(const char *cursor, const char *characters)
{
    for (;;) {
        const char *next = cursor;
        char plain = plain_form(next_character(&next));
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
        uint32_t character = next_character(&next);
        char plain = plain_form(character);
        if (!plain || plain == ' ') break;
        if (length < WORD_SIZE - 1) {
            word.text[length] = plain;
            word.typed[length] = character;
        }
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

/* Adds the second word to the first, if there is room. */
static bool append_word(struct word *word, const struct word *second)
{
    size_t length = strlen(word->text), more = strlen(second->text) + 1;
    if (length + more > WORD_SIZE) return false;
    memcpy(word->text + length, second->text, more);
    memcpy(word->typed + length, second->typed, more * sizeof *word->typed);
    word->end = second->end;
    return true;
}

static bool is_one_of(const char *text, const char *characters)
{
    return bare_length(text) == 1 && strchr(characters, text[0]);
}

/* `O O` and `0 - 0 - 0` are one word. */
static void gather_castling(struct word *word)
{
    if (!is_one_of(word->text, "Oo0")) return;
    for (;;) {
        struct word next = scan_word(skip_run(word->end, " "));
        if (!is_one_of(next.text, "Oo0-") || !append_word(word, &next)) return;
    }
}

struct word word_read(const char *cursor)
{
    struct word word = scan_word(skip_to_word(cursor));
    gather_castling(&word);
    size_t length = bare_length(word.text);
    if (!length) return word;
    word.text[length] = '\0';
    for (;;) {
        struct word next = scan_word(skip_run(word.end, " "));
        if (!next.text[0] || bare_length(next.text)) return word;
        word.end = next.end;
    }
}

bool words_equal(const struct word *a, const struct word *b)
{
    size_t i = 0;
    for (; a->text[i] && b->text[i]; i++) {
        bool look_alike = a->text[i] != NOT_ASCII && !strncasecmp(a->text + i, b->text + i, 1);
        if (!look_alike && uc_toupper(a->typed[i]) != uc_toupper(b->typed[i])) return false;
    }
    return a->text[i] == b->text[i];
}

static bool is_figurine(uint32_t character)
{
    return character >= U'♔' && character <= U'♟';
}

unsigned word_foreign_kinds(const struct word *word, size_t index)
{
    uint32_t plain = (uint32_t)word->text[index];
    if (is_figurine(word->typed[index])) return 0;
    return foreign_kinds(word->typed + index, 1) | foreign_kinds(&plain, 1);
}

/* Russian's Кр, for the king, in any mix of Cyrillic and Latin letters. */
static bool starts_with_two_letters(const struct word *word)
{
    return !strncasecmp(word->text, "Kp", 2);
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
    bool has_letter = is_letter(first->text[0]) || first->text[0] == NOT_ASCII;
    if (length < 2 || length > (starts_with_two_letters(first) ? 4U : 3U) || !has_letter ||
        *first->end == ',' || *first->end == ';')
        return NO_SQUARE;
    int square = square_parse(first->text + length - 2);
    struct word second = word_read(first->end);
    if (is_link(second.text)) second = word_read(second.end);
    *joined = *first;
    return square_parse(second.text) != NO_SQUARE && append_word(joined, &second) ? square : NO_SQUARE;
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

/* How many Os or zeros a word such as O-O, 0-0-0 or OO has; 0 for any other word. */
static int count_castling_os(const char *text)
{
    int count = 0;
    for (; *text && strchr("Oo0", *text); count++)
        text += text[1] == '-' && text[2] ? 2 : 1;
    return *text ? 0 : count;
}

/* The readings in which `length` characters at `index` are another language's letter for one of `kinds`. */
static size_t match_foreign(const struct word *word, size_t index, size_t length, unsigned kinds,
                            struct pattern *patterns)
{
    size_t count = 0;
    for (enum kind kind = KNIGHT; kind < KIND_COUNT; kind++) {
        if (!(kinds & 1U << kind)) continue;
        char english[WORD_SIZE];
        memcpy(english, word->text, index);
        english[index] = kind_letter(kind);
        memcpy(english + index + 1, word->text + index + length, strlen(word->text + index + length) + 1);
        struct pattern *pattern = &patterns[count];
        bool matches = match(english, index == 0, false, false, pattern) ||
                       (index > 0 && match(english, true, false, false, pattern));
        pattern->is_foreign = true;
        count += matches && (index == 0 || squares_have(END_RANKS, pattern->to));
    }
    return count;
}

static size_t promotion_index(const struct word *word)
{
    size_t length = strlen(word->text);
    return length - (word->text[length - 1] == ')' ? 2 : 1);
}

static size_t foreign_patterns(const struct word *word, struct pattern *patterns)
{
    if (strlen(word->text) < SHORTEST_WITH_LETTER) return 0;
    if (starts_with_two_letters(word)) return match_foreign(word, 0, 2, 1U << KING, patterns);
    size_t count = match_foreign(word, 0, 1, word_foreign_kinds(word, 0), patterns);
    size_t promotion = promotion_index(word);
    return count + match_foreign(word, promotion, 1, word_foreign_kinds(word, promotion), patterns + count);
}

/* Cyrillic К and С are pieces' letters in their own right, so it is not certain that they stand for K and C.
 */
static void doubt_lookalike(const struct word *word, struct pattern *pattern)
{
    if (word->typed[0] < 0x80 || !foreign_kinds(word->typed, 1)) return;
    pattern->as_written = false;
    pattern->is_foreign = pattern->letter != '\0';
}

size_t word_patterns(const struct word *word, bool own_pieces, struct pattern patterns[PATTERNS_MAX])
{
    int noughts = count_castling_os(word->text);
    if (noughts == 2 || noughts == 3) {
        patterns[0] = pattern_of(noughts == 2 ? PATTERN_CASTLE_SHORT : PATTERN_CASTLE_LONG);
        return 1;
    }
    size_t count = 0;
    for (int way = 0; way < 4; way++) {
        bool with_letter = way & 1, with_shot = way & 2;
        if (with_letter || !is_figurine(word->typed[0]))
            count += match(word->text, with_letter, with_shot, own_pieces, &patterns[count]);
    }
    if (own_pieces) return count;
    for (size_t i = 0; i < count; i++)
        doubt_lookalike(word, &patterns[i]);
    return count + foreign_patterns(word, patterns + count);
}

/* Adds the readings in which the letter at `index` is the writer's own. Any other use of it becomes foreign,
 * so that Spanish Rf1 is never played as a rook's move. Returns how many there are in all. */
static size_t add_own_patterns(const struct word *word, size_t index, const struct alphabets *alphabets,
                               struct pattern *patterns, size_t count)
{
    struct own_letter own = own_letter_at(word, index, alphabets);
    if (index > 0) own.kinds &= ~(1U << KING);
    if (is_figurine(word->typed[index])) return count;
    size_t added = match_foreign(word, index, own.length, own.kinds, patterns + count);
    for (size_t i = 0; i < count && added > 0; i++)
        if (index == 0 ? patterns[i].letter : patterns[i].promotion) patterns[i].is_foreign = true;
    for (struct pattern *pattern = patterns + count; pattern < patterns + count + added; pattern++) {
        pattern->is_own = added == 1;
        pattern->is_foreign = !pattern->is_own;
        if (index == 0 && !own.is_capital) pattern->as_written = false;
    }
    return count + added;
}

size_t word_patterns_in(const struct word *word, bool own_pieces, const struct alphabets *alphabets,
                        struct pattern patterns[PATTERNS_MAX])
{
    size_t count = word_patterns(word, own_pieces, patterns);
    if (!alphabets || own_pieces || strlen(word->text) < SHORTEST_WITH_LETTER) return count;
    count = add_own_patterns(word, 0, alphabets, patterns, count);
    return add_own_patterns(word, promotion_index(word), alphabets, patterns, count);
}

bool text_is_unhyphenated_castling(const char *text)
{
    struct word word = word_read(text);
    return count_castling_os(word.text) > 0 && !strchr(word.text, '-') && steps_at_end(word.end);
}

static bool has_patterns(const struct word *word, bool any_letter, const struct alphabets *alphabets)
{
    struct pattern patterns[PATTERNS_MAX];
    return word_patterns_in(word, false, alphabets, patterns) ||
           (any_letter && word_patterns(word, true, patterns));
}

bool steps_at_end(const char *cursor)
{
    return !word_read(cursor).text[0];
}

bool text_is_steps(const char *text, bool any_letter)
{
    return text_is_steps_in(text, any_letter, NULL);
}

bool text_is_steps_in(const char *text, bool any_letter, const struct alphabets *alphabets)
{
    struct word word = word_read(text), joined;
    if (!word.text[0]) return false;
    for (; word.text[0]; word = word_read(word.end)) {
        if (word_join(&word, &joined) != NO_SQUARE && has_patterns(&joined, any_letter, alphabets))
            word = joined;
        else if (!has_patterns(&word, any_letter, alphabets))
            return false;
    }
    return true;
}
