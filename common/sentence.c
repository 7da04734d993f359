#include "common/sentence.h"

#include <inttypes.h>
#include <string.h>

#include "common/seat_ids.h"
#include "common/sentence_marks.h"
#include "common/strings.h"
#include "common/time_words.h"

static enum value_kind kind_of(enum slot_type type)
{
    switch (type) {
    case SLOT_NUMBER: return VALUE_NUMBER;
    case SLOT_DECIMAL: return VALUE_DECIMAL;
    case SLOT_MOVES: return VALUE_MOVES;
    case SLOT_ALL_OF: return VALUE_ALL_OF;
    case SLOT_ONE_OF: return VALUE_ONE_OF;
    case SLOT_SERIES: return VALUE_SERIES;
    default: return VALUE_STYLED;
    }
}

/* The names that are ours, and not somebody's own. False, with nothing added, for any other. */
static bool add_our_name(struct buffer *out, const char *name)
{
    const char *level = name ? after_prefix(name, COMPUTER_NAME) : NULL;
    if (name == unnamed_person)
        sentence_add(out, WORDS("someone"));
    else if (level && *level >= '1' && *level <= '9' && !level[1])
        sentence_add(out, WORDS("Computer {level}", NUMBER("level", *level - '0')));
    else if (same_text(name, CROWD_NAME))
        sentence_add(out, WORDS_IN("the name of a channel's seat in vote chess", "Crowd"));
    else if (same_text(name, CROWD_NAME " A") || same_text(name, CROWD_NAME " B"))
        sentence_add(out, WORDS("Crowd {letter}", TEXT("letter", name + strlen(CROWD_NAME " "))));
    else
        return false;
    return true;
}

/* A person who calls themselves "Crowd" is still named and notified as a person. */
static bool may_be_our_seat(const struct person *person)
{
    if (!person->id || person->name == unnamed_person) return true;
    return is_computer_id(person->id) || is_crowd_id(person->id);
}

/* In a sentence that shows a command, text may have to be typed back as it is. */
static void add_value(struct buffer *out, const struct slot_value *value, bool shows_command)
{
    buffer_add(out, (const char[]){SENTENCE_VALUE, (char)kind_of(value->type)}, 2);
    buffer_add_text(out, value->name);
    buffer_add_char(out, '=');
    switch (value->type) {
    case SLOT_TEXT:
        if (shows_command || !add_our_name(out, value->text)) styled_add_text(out, value->text);
        break;
    case SLOT_DECIMAL:
    case SLOT_MOVES: styled_add_text(out, value->text); break;
    case SLOT_NUMBER: buffer_format(out, "%" PRId64, value->number); break;
    case SLOT_PERSON:
    case SLOT_MENTION:
        if (!may_be_our_seat(value->person) || !add_our_name(out, value->person->name))
            styled_add_person(out, value->person, value->type == SLOT_MENTION);
        break;
    case SLOT_DURATION: add_duration(out, value->number); break;
    case SLOT_SHORT_DURATION: add_short_duration(out, value->number); break;
    case SLOT_DATE: add_utc_date(out, value->number); break;
    case SLOT_PHRASE: sentence_add(out, value->phrase); break;
    case SLOT_STYLED:
    case SLOT_ALL_OF:
    case SLOT_ONE_OF:
    case SLOT_SERIES: buffer_add_text(out, value->text ? value->text : ""); break;
    }
}

void sentence_add(struct buffer *out, const struct sentence *sentence)
{
    if (!sentence) return;
    buffer_add_char(out, SENTENCE_BEGIN);
    if (sentence->context) {
        buffer_add_text(out, sentence->context);
        buffer_add_char(out, SENTENCE_CONTEXT);
    }
    buffer_add_text(out, sentence->template);
    if (sentence->plural) {
        buffer_add_char(out, SENTENCE_PLURAL);
        buffer_add_text(out, sentence->plural);
    }
    for (const struct slot_value *value = sentence->values; value->name; value++)
        add_value(out, value, strchr(sentence->template, '<'));
    buffer_add_char(out, SENTENCE_END);
}

static bool needs_space(const struct buffer *out)
{
    return out->length > 0 && !strchr(" \n", out->data[out->length - 1]);
}

void say(struct buffer *out, const struct sentence *sentence)
{
    if (sentence && needs_space(out)) buffer_add_char(out, ' ');
    sentence_add(out, sentence);
}

void say_line(struct buffer *out, const struct sentence *sentence)
{
    if (sentence && out->length > 0) buffer_add_char(out, '\n');
    sentence_add(out, sentence);
}

void say_typing(struct buffer *out, const struct sentence *sentence)
{
    bool has_space = needs_space(out);
    styled_toggle(out, STYLE_TYPING);
    if (has_space) buffer_add_char(out, ' ');
    sentence_add(out, sentence);
    styled_toggle(out, STYLE_TYPING);
}

void say_typing_line(struct buffer *out, const struct sentence *sentence)
{
    styled_toggle(out, STYLE_TYPING);
    buffer_add_char(out, '\n');
    sentence_add(out, sentence);
    styled_toggle(out, STYLE_TYPING);
}

const char *unworded(struct arena *arena, const struct sentence *sentence)
{
    struct buffer text = {.arena = arena};
    sentence_add(&text, sentence);
    return buffer_text(&text);
}

void add_moves(struct buffer *out, const char *moves)
{
    sentence_add(out, WORDS("{moves}", MOVES("moves", moves)));
}

void add_code(struct buffer *out, const char *code)
{
    sentence_add(out, WORDS("`{code}`", TEXT("code", code)));
}

void add_command_span(struct buffer *out, const char *command)
{
    sentence_add(out, WORDS("<{command}>", TEXT("command", command)));
}

void list_next(struct buffer *list)
{
    buffer_add_char(list, SENTENCE_ITEM);
}

void list_add(struct buffer *list, const struct sentence *item)
{
    list_next(list);
    sentence_add(list, item);
}

void list_add_text(struct buffer *list, const char *text)
{
    list_next(list);
    styled_add_text(list, text);
}

void list_add_code(struct buffer *list, const char *code)
{
    list_next(list);
    add_code(list, code);
}
