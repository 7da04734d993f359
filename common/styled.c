#include "common/styled.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unicase.h>

#include "common/strings.h"
#include "common/utf8.h"

/* Queued replies are stored in this form, so the marks and tags keep their values. A span other than plain
 * text is OPEN, a tag, fields with FIELD between them, and CLOSE. */
enum mark {
    MARK_OPEN = 0x01,
    MARK_CLOSE = 0x02,
    MARK_FIELD = 0x03,
    MARK_BOLD = 0x04,
    MARK_ITALIC = 0x05,
    MARK_TYPING = 0x06,
    MARK_SMALL = 0x07,
};
enum tag {
    TAG_CODE = 'c',
    TAG_COMMAND = '!',
    TAG_BLOCK = 'b',
    TAG_NAME = 'n',
    TAG_MENTION = '@',
    TAG_SILENT_MENTION = 's',
    TAG_TIME = 't',
    TAG_LINK = 'l',
};
static const char text_stops[] = {MARK_OPEN, MARK_BOLD, MARK_ITALIC, MARK_TYPING, MARK_SMALL, '\0'};

const char unnamed_person[] = "someone";

static void open_span(struct buffer *out, enum tag tag)
{
    buffer_add_char(out, MARK_OPEN);
    buffer_add_char(out, (char)tag);
}

static void add_span(struct buffer *out, enum tag tag, const char *const *fields, size_t count)
{
    open_span(out, tag);
    for (size_t i = 0; i < count; i++) {
        if (i > 0) buffer_add_char(out, MARK_FIELD);
        if (fields[i]) utf8_add_clean(out, fields[i], strlen(fields[i]));
    }
    buffer_add_char(out, MARK_CLOSE);
}

void styled_add_text(struct buffer *out, const char *text)
{
    if (text) utf8_add_clean(out, text, strlen(text));
}

void styled_add_person(struct buffer *out, const struct person *person, bool notifies)
{
    add_span(out, notifies && person->id ? TAG_MENTION : TAG_NAME, (const char *[]){person->name, person->id},
             2);
}

void styled_toggle(struct buffer *out, enum span_style style)
{
    static const char marks[] = {[STYLE_BOLD] = MARK_BOLD,
                                 [STYLE_ITALIC] = MARK_ITALIC,
                                 [STYLE_TYPING] = MARK_TYPING,
                                 [STYLE_SMALL] = MARK_SMALL};
    buffer_add_char(out, marks[style]);
}

void styled_open(struct buffer *out, enum span_kind kind)
{
    open_span(out, kind == SPAN_CODE ? TAG_CODE : TAG_COMMAND);
}

void styled_close(struct buffer *out)
{
    buffer_add_char(out, MARK_CLOSE);
}

void styled_add_block(struct buffer *out, const char *lines)
{
    size_t length = strlen(lines);
    while (length > 0 && lines[length - 1] == '\n')
        length--;
    open_span(out, TAG_BLOCK);
    utf8_add_clean(out, lines, length);
    buffer_add_char(out, MARK_CLOSE);
}

void styled_add_time(struct buffer *out, int64_t time, const char *words)
{
    open_span(out, TAG_TIME);
    buffer_format(out, "%s%c%" PRId64 "%c", words, MARK_FIELD, time, MARK_CLOSE);
}

const char *styled_add_until_time(struct buffer *out, const char *styled, int64_t *time)
{
    const char *open = strstr(styled, (const char[]){MARK_OPEN, TAG_TIME, '\0'});
    const char *field = open ? strchr(open, MARK_FIELD) : NULL;
    const char *close = field ? strchr(field, MARK_CLOSE) : NULL;
    buffer_add(out, styled, close ? (size_t)(open - styled) : strlen(styled));
    if (!close) return NULL;
    *time = strtoll(field + 1, NULL, 10);
    return close + 1;
}

void styled_stop_notifying(char *styled, const struct person *person)
{
    struct buffer mention = {0};
    styled_add_person(&mention, person, true);
    for (char *at = styled; (at = strstr(at, buffer_text(&mention))); at++)
        at[1] = TAG_NAME;
    buffer_free(&mention);
}

void styled_add_link(struct buffer *out, const char *label, const char *community, const char *channel,
                     const char *thread, const char *message)
{
    add_span(out, TAG_LINK, (const char *[]){label, community, channel, thread, message}, 5);
}

void styled_add_web_address(struct buffer *out, const char *url)
{
    styled_add_link(out, url, WEB_ADDRESS, "", NULL, NULL);
}

static const char *next_field(char **fields)
{
    const char *field = strsep(fields, (const char[]){MARK_FIELD, '\0'});
    return field ? field : "";
}

static const char *next_field_or_null(char **fields)
{
    const char *field = next_field(fields);
    return *field ? field : NULL;
}

static void read_fields(struct span *span, char tag, char *fields)
{
    span->text = next_field(&fields);
    switch (tag) {
    case TAG_CODE: span->kind = SPAN_CODE; break;
    case TAG_COMMAND: span->kind = SPAN_COMMAND; break;
    case TAG_BLOCK: span->kind = SPAN_BLOCK; break;
    case TAG_NAME:
    case TAG_MENTION:
    case TAG_SILENT_MENTION:
        span->kind = SPAN_PERSON;
        span->person = next_field(&fields);
        span->notifies = tag != TAG_NAME;
        span->is_silent = tag == TAG_SILENT_MENTION;
        break;
    case TAG_TIME:
        if (read_integer(next_field(&fields), 0, INT64_MAX, &span->time)) span->kind = SPAN_TIME;
        break;
    case TAG_LINK:
        span->kind = SPAN_LINK;
        span->community = next_field(&fields);
        span->channel = next_field(&fields);
        span->thread = next_field_or_null(&fields);
        span->message = next_field_or_null(&fields);
        break;
    default: break;
    }
}

/* Returns what follows the span. */
static const char *read_span(struct arena *arena, const char *at, struct span *span)
{
    if (*at != MARK_OPEN) {
        size_t length = strcspn(at, text_stops);
        span->text = arena_bytes(arena, at, length);
        return at + length;
    }
    const char *end = strchrnul(at, MARK_CLOSE);
    size_t length = end - at > 2 ? (size_t)(end - at - 2) : 0;
    read_fields(span, at[1], arena_bytes(arena, end - length, length));
    return *end ? end + 1 : end;
}

static bool *flag_of_mark(struct span *style, char mark)
{
    switch (mark) {
    case MARK_BOLD: return &style->bold;
    case MARK_ITALIC: return &style->italic;
    case MARK_TYPING: return &style->is_about_typing;
    case MARK_SMALL: return &style->is_small;
    default: return NULL;
    }
}

struct spans styled_spans(struct arena *arena, const char *styled)
{
    struct spans spans = {0};
    struct span style = {.kind = SPAN_TEXT};
    for (const char *at = styled; *at;) {
        bool *flag = flag_of_mark(&style, *at);
        if (flag) {
            *flag = !*flag;
            at++;
            continue;
        }
        spans.items = arena_make_room(arena, spans.items, spans.count, sizeof *spans.items);
        spans.items[spans.count] = style;
        at = read_span(arena, at, &spans.items[spans.count++]);
    }
    return spans;
}

void styled_to_plain(struct buffer *out, const char *styled, const char *prefix)
{
    struct arena arena = {0};
    struct spans spans = styled_spans(&arena, styled);
    for (size_t i = 0; i < spans.count; i++) {
        const struct span *span = &spans.items[i];
        bool block = span->kind == SPAN_BLOCK;
        if (block && out->length && out->data[out->length - 1] != '\n') buffer_add_char(out, '\n');
        if (span->kind == SPAN_COMMAND) buffer_add_text(out, prefix);
        if (span->notifies && span->text[0] != '@') buffer_add_char(out, '@');
        buffer_add_text(out, span->text);
        if (block && i + 1 < spans.count && span[1].text[0] != '\n') buffer_add_char(out, '\n');
    }
    arena_free(&arena);
}

void styled_silence(struct buffer *text)
{
    for (size_t i = 1; i < text->length; i++)
        if (text->data[i - 1] == MARK_OPEN && text->data[i] == TAG_MENTION)
            text->data[i] = TAG_SILENT_MENTION;
}

void styled_strip(struct buffer *text, size_t start)
{
    if (!strpbrk(buffer_text(text) + start, text_stops)) return;
    char *styled = copy_bytes(text->data + start, text->length - start);
    buffer_truncate(text, start);
    styled_to_plain(text, styled, "");
    free(styled);
}

void styled_capitalise(struct buffer *text, size_t start)
{
    while (start < text->length && (text->data[start] == MARK_BOLD || text->data[start] == MARK_ITALIC))
        start++;
    if (start == text->length) return;
    /* A capital may take more or fewer bytes than its small letter. */
    const char *at = text->data + start, *end = text->data + text->length;
    uint32_t capital = uc_totitle(utf8_next(&at, end));
    char *rest = copy_bytes(at, (size_t)(end - at));
    buffer_truncate(text, start);
    utf8_add(text, capital);
    buffer_add_text(text, rest);
    free(rest);
}
