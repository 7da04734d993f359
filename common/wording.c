#include "common/wording.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "common/sentence_marks.h"
#include "common/template.h"

enum { MOST_VALUES = 24 };

struct value {
    struct slice name, text;
    enum value_kind kind;
};

/* A sentence that is being worded. */
struct wording {
    const struct language *language;
    struct slice form;   /* the grammatical form that the enclosing sentence asked for, if any */
    struct slice gender; /* what its translation declared, or else that of its first slot that has one */
    struct value values[MOST_VALUES];
    size_t value_count;
    bool is_in_code;
};

static struct slice word_text(struct buffer *out, const struct language *language, struct slice text,
                              struct slice form);

/* The first `mark` or SENTENCE_END that is not inside a nested sentence. */
static const char *find_mark(const char *at, const char *end, char mark)
{
    for (int depth = 0; at < end; at++) {
        if ((unsigned char)*at >= ' ') continue;
        if (depth == 0 && (*at == mark || *at == SENTENCE_END)) break;
        depth += (*at == SENTENCE_BEGIN) - (*at == SENTENCE_END);
    }
    return at;
}

static const struct value *value_named(const struct wording *wording, struct slice name)
{
    for (const struct value *it = wording->values; it < wording->values + wording->value_count; it++)
        if (same_slot_name(it->name, name)) return it;
    return NULL;
}

static unsigned plural_form_of(const struct language *language, const struct value *value)
{
    return language_plural_form(language, value ? strtoll(value->text.at, NULL, 10) : 0);
}

static const char *separator_of(enum value_kind kind)
{
    if (kind == VALUE_ALL_OF) return UNWORDED_IN("before the last item of a list", " and ");
    if (kind == VALUE_ONE_OF) return UNWORDED_IN("before the last item of a list", " or ");
    return UNWORDED_IN("between items of a list", ", ");
}

static void word_list(struct buffer *out, const struct language *language, const struct value *list,
                      struct slice form)
{
    for (const char *at = list->text.at, *next; at < list->text.end; at = next) {
        next = find_mark(at + 1, list->text.end, SENTENCE_ITEM);
        if (at > list->text.at)
            word_styled(out, language, separator_of(next == list->text.end ? list->kind : VALUE_SERIES));
        word_text(out, language, (struct slice){at + 1, next}, form);
    }
}

static void word_moves(struct buffer *out, const struct language *language, struct slice moves)
{
    static const char english[] = ENGLISH_PIECE_LETTERS;
    const char *const *letters = language_piece_letters(language);
    for (const char *at = moves.at; at < moves.end; at++) {
        const char *piece = letters ? strchr(english, *at) : NULL;
        if (piece)
            buffer_add_text(out, letters[piece - english]);
        else
            buffer_add_char(out, *at);
    }
}

static void word_decimal(struct buffer *out, const struct language *language, struct slice number)
{
    for (const char *at = number.at; at < number.end; at++)
        if (*at == '.')
            word_styled(out, language, UNWORDED_IN("decimal mark", "."));
        else
            buffer_add_char(out, *at);
}

static void word_slot(struct buffer *out, struct wording *wording, const struct token *slot)
{
    const struct value *value = value_named(wording, slot->name);
    if (!value) return;
    struct slice form = slice_length(slot->text) > 0 ? slot->text : wording->form;
    size_t start = out->length;
    if (value->kind == VALUE_STYLED || value->kind == VALUE_NUMBER) {
        struct slice gender = word_text(out, wording->language, value->text, form);
        if (!wording->gender.at) wording->gender = gender;
    } else if (value->kind == VALUE_MOVES) {
        word_moves(out, wording->language, value->text);
    } else if (value->kind == VALUE_DECIMAL) {
        word_decimal(out, wording->language, value->text);
    } else {
        word_list(out, wording->language, value, form);
    }
    if (wording->is_in_code) styled_strip(out, start);
    if (isupper((unsigned char)*slot->name.at)) styled_capitalise(out, start);
}

/* A choice is made by the form that was asked for, a number's plural form, or a phrase's gender. */
static struct slice chosen_text(const struct wording *wording, const struct token *choice)
{
    const struct value *value = value_named(wording, choice->name);
    if (!value) return template_choose(choice->text, wording->form);
    if (value->kind == VALUE_NUMBER) {
        char digit = (char)('0' + plural_form_of(wording->language, value));
        return template_choose(choice->text, (struct slice){&digit, &digit + 1});
    }
    struct buffer unused = {0};
    struct slice gender = word_text(&unused, wording->language, value->text, (struct slice){0});
    buffer_free(&unused);
    return template_choose(choice->text, gender);
}

static void word_template(struct buffer *out, struct wording *wording, struct slice template)
{
    struct token token;
    while (template_next(&template, wording->is_in_code, &token)) {
        switch (token.kind) {
        case TOKEN_TEXT:
        case TOKEN_UNCLOSED: buffer_add(out, token.text.at, slice_length(token.text)); break;
        case TOKEN_BOLD: styled_toggle(out, STYLE_BOLD); break;
        case TOKEN_ITALIC: styled_toggle(out, STYLE_ITALIC); break;
        case TOKEN_SLOT: word_slot(out, wording, &token); break;
        case TOKEN_CHOICE: word_template(out, wording, chosen_text(wording, &token)); break;
        case TOKEN_GENDER: wording->gender = token.text; break;
        case TOKEN_CODE:
        case TOKEN_COMMAND:
            styled_open(out, token.kind == TOKEN_CODE ? SPAN_CODE : SPAN_COMMAND);
            wording->is_in_code = true;
            word_template(out, wording, token.text);
            wording->is_in_code = false;
            styled_close(out);
            break;
        }
    }
}

/* `head` is all that comes before a sentence's values. */
static struct slice template_for(const struct wording *wording, struct slice head)
{
    const char *plural = memchr(head.at, SENTENCE_PLURAL, slice_length(head));
    const struct value *count = plural ? value_named(wording, slice_of("count")) : NULL;
    struct slice key = {head.at, plural ? plural : head.end};
    const char *translation =
        language_find(wording->language, (struct bytes){(const uint8_t *)key.at, slice_length(key)},
                      plural ? plural_form_of(wording->language, count) : 0);
    if (translation) return slice_of(translation);
    if (plural && plural_form_of(NULL, count) > 0) return (struct slice){plural + 1, head.end};
    const char *context_end = memchr(key.at, SENTENCE_CONTEXT, slice_length(key));
    return (struct slice){context_end ? context_end + 1 : key.at, key.end};
}

/* Reads from just after SENTENCE_BEGIN, and returns what follows the sentence. */
static const char *word_sentence(struct buffer *out, struct wording *wording, const char *at, const char *end)
{
    struct slice head = {at, find_mark(at, end, SENTENCE_VALUE)};
    for (at = head.end; at < end && *at == SENTENCE_VALUE;) {
        const char *next = find_mark(at + 1, end, SENTENCE_VALUE);
        const char *equals = memchr(at, '=', (size_t)(next - at));
        if (equals && equals > at + 2 && wording->value_count < MOST_VALUES)
            wording->values[wording->value_count++] =
                (struct value){{at + 2, equals}, {equals + 1, next}, (enum value_kind)at[1]};
        at = next;
    }
    word_template(out, wording, template_for(wording, head));
    return at < end ? at + 1 : end;
}

/* Returns the gender of the last sentence in the text. */
static struct slice word_text(struct buffer *out, const struct language *language, struct slice text,
                              struct slice form)
{
    struct slice gender = {0};
    while (text.at < text.end) {
        const char *begin = memchr(text.at, SENTENCE_BEGIN, slice_length(text));
        buffer_add(out, text.at, (size_t)((begin ? begin : text.end) - text.at));
        if (!begin) break;
        struct wording wording = {.language = language, .form = form};
        text.at = word_sentence(out, &wording, begin + 1, text.end);
        gender = wording.gender;
    }
    return gender;
}

void word_styled(struct buffer *out, const struct language *language, const char *text)
{
    word_text(out, language, slice_of(text), (struct slice){0});
}

void word_plainly(struct buffer *out, const struct language *language, const char *text)
{
    size_t start = out->length;
    word_styled(out, language, text);
    styled_strip(out, start);
}

bool is_unworded(const char *text)
{
    return strchr(text, SENTENCE_BEGIN);
}

const char *plain_words(struct arena *arena, const struct language *language, const char *text)
{
    if (!text) return NULL;
    struct buffer words = {.arena = arena};
    word_plainly(&words, language, text);
    return buffer_text(&words);
}

const char *worded(struct arena *arena, const struct language *language, const struct sentence *sentence)
{
    return plain_words(arena, language, unworded(arena, sentence));
}
