/* Everything that players read is a whole sentence or label from the catalogue:
 *
 *     say(out, WORDS("{player} offers a draw. <accept #{game}> takes it.", MENTION("player", rival),
 *                    NUMBER("game", number)));
 *
 * say() does not choose a language. It stores the English template and the values in styled text, which is
 * then "unworded": it can be joined, kept and sent to several places, and wording.h turns it into words for
 * each. Nothing may search, measure or cut unworded text.
 *
 * In a template:
 *
 *     {name}   a slot; {Name} gives the value a capital
 *     *bold*   _italic_   `code`   <accept #12>   a command, shown as it is typed on the reader's network
 *     \\*      a literal mark
 *
 * docs/contributors/catalogue.md has the rest. */
#pragma once

#include "common/styled.h"

enum slot_type {
    SLOT_TEXT,
    SLOT_NUMBER,
    SLOT_DECIMAL,
    SLOT_MOVES,
    SLOT_PERSON,
    SLOT_MENTION,
    SLOT_DURATION,
    SLOT_SHORT_DURATION,
    SLOT_DATE,
    SLOT_PHRASE,
    SLOT_STYLED,
    SLOT_ALL_OF,
    SLOT_ONE_OF,
    SLOT_SERIES,
};

struct slot_value {
    const char *name;
    enum slot_type type;
    union {
        const char *text;
        int64_t number;
        const struct person *person;
        const struct sentence *phrase;
    };
};

struct sentence {
    const char *context; /* optional */
    const char *template;
    const char *plural;              /* optional; the slot "count" chooses */
    const struct slot_value *values; /* ends with a NULL name */
};

/* clang-format off */

/* These give a `const struct sentence *`, which lasts until the end of the enclosing block. Templates and
 * contexts must be string literals, for xgettext. */

/* WORDS(template, slots...) */
#define WORDS(...) SENTENCE_(NULL, NULL, "" __VA_ARGS__, {0})
/* PLURAL(one, many, count, slots...), which fills {count} itself. */
#define PLURAL(one, many, ...) PLURAL_("" one, "" many, __VA_ARGS__, {0})
/* WORDS_IN(context, template, slots...), for a short label that could be translated in several ways. */
#define WORDS_IN(context, ...) SENTENCE_("" context, NULL, "" __VA_ARGS__, {0})

/* Marks a template in a table of strings, for WORDS_FROM(template, slots...). Such a template may leave
 * slots unused. */
#define TEMPLATE(template) "" template
#define WORDS_FROM(...) SENTENCE_(NULL, NULL, __VA_ARGS__, {0})

/* A sentence with no slots as a constant string, the same that unworded() would give. */
#define UNWORDED(template) "\x0E" template "\x0F"
#define UNWORDED_IN(context, template) "\x0E" context "\x12" template "\x0F"

/* Slots. */

/* Anything that is not translated: a name, or what somebody typed. It never becomes markup. */
#define TEXT(name, value) {name, SLOT_TEXT, .text = (value)}
#define NUMBER(name, value) {name, SLOT_NUMBER, .number = (int64_t)(value)}
/* Digits with a full stop, which becomes the language's decimal mark. */
#define DECIMAL(name, value) {name, SLOT_DECIMAL, .text = (value)}
/* Notation with English piece letters, which become the language's. An army's letters are TEXT. */
#define MOVES(name, value) {name, SLOT_MOVES, .text = (value)}
#define PERSON(name, value) {name, SLOT_PERSON, .person = (value)}
#define MENTION(name, value) {name, SLOT_MENTION, .person = (value)} /* notifies them */
#define PERSON_OR_MENTION(name, value, notifies) {name, (notifies) ? SLOT_MENTION : SLOT_PERSON, .person = (value)}
#define DURATION(name, value) {name, SLOT_DURATION, .number = (value)} /* "3 days" */
#define SHORT_DURATION(name, value) {name, SLOT_SHORT_DURATION, .number = (value)} /* "2d 4h" */
#define DATE(name, value) {name, SLOT_DATE, .number = (value)} /* Unix milliseconds */
/* A name or noun phrase that is itself in the catalogue. A translation can ask for its case and gender. */
#define PHRASE(name, value) {name, SLOT_PHRASE, .phrase = (value)}
/* Styled text of our own making, worded or not. Never pass outside text. */
#define STYLED(name, value) {name, SLOT_STYLED, .text = (value)}
/* A buffer filled with list_add(): "a, b and c", "a, b or c", and "a, b, c". */
#define ALL_OF(name, list) {name, SLOT_ALL_OF, .text = buffer_text(list)}
#define ONE_OF(name, list) {name, SLOT_ONE_OF, .text = buffer_text(list)}
#define SERIES(name, list) {name, SLOT_SERIES, .text = buffer_text(list)}

#define SENTENCE_(context, plural, template, ...) \
    (&(const struct sentence){context, template, plural, (const struct slot_value[]){__VA_ARGS__}})
#define PLURAL_(one, many, count, ...) SENTENCE_(NULL, many, one, NUMBER("count", count), __VA_ARGS__)

/* clang-format on */

/* Adds a sentence, after a space unless it begins a line. NULL adds nothing. */
void say(struct buffer *out, const struct sentence *sentence);
/* The same, on a new line unless `out` is empty. */
void say_line(struct buffer *out, const struct sentence *sentence);
/* As say(), for advice on what to type in a message that makes sense without it. A network leaves it out
 * where people tap and the bot cannot read their talk. */
void say_typing(struct buffer *out, const struct sentence *sentence);
/* The same, on a new line, which is left out with it. */
void say_typing_line(struct buffer *out, const struct sentence *sentence);
/* With nothing before it. */
void sentence_add(struct buffer *out, const struct sentence *sentence);

/* The sentence as a string, for STYLED(), an action's label, or a heading or cell of a drawing. */
NEVER_NULL const char *unworded(struct arena *arena, const struct sentence *sentence);

/* Notation alone, as MOVES() shows it. */
void add_moves(struct buffer *out, const char *moves);
/* What is typed, and so the same in every language. */
void add_code(struct buffer *out, const char *code);
void add_command_span(struct buffer *out, const char *command);

void list_add(struct buffer *list, const struct sentence *item);
void list_add_text(struct buffer *list, const char *text);
void list_add_code(struct buffer *list, const char *code);
/* Begins an item, which the caller then adds to `list` as styled text. */
void list_next(struct buffer *list);
