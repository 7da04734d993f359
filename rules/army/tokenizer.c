#include "rules/army/tokenizer.h"

#include <ctype.h>
#include <string.h>

#include "common/lookalikes.h"
#include "common/strings.h"
#include "common/utf8.h"

static const char MARKS[] = ",;:\"";

static bool is_plain_ascii(const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if ((text[i] < ' ' || text[i] > '~') && text[i] != '\n') return false;
    return true;
}

/* A house ability's text in straight quotes may hold curly ones, which must not come to close it. */
static void add_plain_line(struct buffer *out, const char *at, const char *end)
{
    bool past_colon = false, quoted = false;
    while (at < end) {
        const char *start = at;
        uint32_t character = utf8_next(&at, end);
        past_colon |= character == ':';
        if (character == '"' && past_colon) quoted = !quoted && memchr(at, '"', (size_t)(end - at));
        size_t before = out->length;
        add_plain_typography(out, character == '\t' ? " " : start, (size_t)(at - start));
        if (quoted && out->length > before && out->data[before] == '"') {
            buffer_truncate(out, before);
            utf8_add(out, character);
        }
    }
}

static char *plain_text(struct arena *arena, const char *text, size_t length)
{
    if (is_plain_ascii(text, length)) return arena_bytes(arena, text, length);
    struct buffer clean = {.arena = arena}, plain = {.arena = arena};
    utf8_add_clean(&clean, text, length);
    for (const char *line = buffer_text(&clean); *line;) {
        const char *end = strchrnul(line, '\n');
        end += *end == '\n';
        add_plain_line(&plain, line, end);
        line = end;
    }
    return buffer_take(&plain);
}

/* Blanks the backticks around the text, and a language named after the first of them. */
static void blank_fence(char *text)
{
    char *start = text + strspn(text, " \n");
    size_t fence = strspn(start, "`~");
    if (fence == 0) return;
    size_t language = strcspn(start + fence, " \n");
    char *after = start + fence + language;
    memset(start, ' ', after[strspn(after, " ")] == '\n' ? fence + language : fence);
    for (char *end = strchr(start, '\0'); end > start && strchr("`~ \n", end[-1]); end--)
        end[-1] = '\0';
}

static bool begins_piece(const char *at)
{
    const char *letter = after_prefix_any_case(at, "piece ");
    if (!letter) return false;
    letter += strspn(letter, " ");
    return isalpha((unsigned char)letter[0]) && letter[1] == ' ';
}

static bool begins_rank(const char *at)
{
    return after_prefix_any_case(at, "front ") || after_prefix_any_case(at, "back ");
}

/* A slash command's box has no line breaks, so an army arrives there as one line. */
void army_text_break_single_line(char *text)
{
    char *at = text + strspn(text, " \n");
    const char *end = strchrnul(at, '\n');
    if (end[strspn(end, " \n")] != '\0') return;
    bool quoted = false, in_heading = true, in_piece = false;
    for (; at < end; at++) {
        if (*at == ':') in_heading = in_piece = false;
        if (*at == '"' && !in_heading) quoted = !quoted;
        if (*at != ' ' || quoted || in_piece) continue;
        in_piece = begins_piece(at + 1);
        if (in_piece || (!in_heading && begins_rank(at + 1))) *at = '\n';
        in_heading |= in_piece;
    }
}

char *army_text_tidy(struct arena *arena, const char *text, size_t length)
{
    char *tidy = plain_text(arena, text, length);
    blank_fence(tidy);
    return tidy;
}

static const char *past_spaces(const char *at)
{
    while (*at == ' ')
        at++;
    return at;
}

struct army_word reader_peek(const struct army_reader *reader)
{
    const char *start = past_spaces(reader->at);
    size_t length = strcspn(start, " ,;:\"");
    if (length == 0 && *start && strchr(MARKS, *start)) length = 1;
    struct army_word word = {.end = start + length};
    utf8_copy(word.text, length < ARMY_WORD_SIZE ? length + 1 : ARMY_WORD_SIZE, start);
    for (char *at = word.text; *at; at++)
        if (*at >= 'A' && *at <= 'Z') *at |= 0x20;
    return word;
}

struct army_word reader_next(struct army_reader *reader)
{
    struct army_word word = reader_peek(reader);
    reader->at = word.end;
    return word;
}

bool reader_accept(struct army_reader *reader, const char *expected)
{
    struct army_word word = reader_peek(reader);
    if (strcmp(word.text, expected) != 0) return false;
    reader->at = word.end;
    return true;
}

bool reader_at_end(const struct army_reader *reader)
{
    return *past_spaces(reader->at) == '\0';
}

bool reader_number(struct army_reader *reader, int least, int most, int *number)
{
    struct army_word word = reader_peek(reader);
    int64_t value;
    if (!isdigit((unsigned char)word.text[0]) || !read_integer(word.text, least, most, &value)) return false;
    reader->at = word.end;
    *number = (int)value;
    const char *digits = word.text;
    while (digits[0] == '0' && digits[1])
        digits++;
    reader_spell(reader, digits);
    return true;
}

const char *reader_name(struct army_reader *reader, struct arena *arena, const char *stops,
                        enum army_fault if_missing, enum army_fault if_too_long)
{
    const char *at = past_spaces(reader->at), *end = at + strcspn(at, stops);
    char *name = arena_allocate(arena, (size_t)(end - at) + 1, 1);
    size_t length = 0;
    for (; at < end; at++)
        if (*at != ' ' || (at + 1 < end && at[1] != ' ')) name[length++] = *at;
    reader->at = end;
    if (length == 0 || utf8_count(name, length) > ARMY_MAX_NAME) {
        reader_fail_with(
            reader, (struct army_error){.fault = length ? if_too_long : if_missing, .number = ARMY_MAX_NAME});
        return NULL;
    }
    reader_spell(reader, name);
    return name;
}

void reader_spell(struct army_reader *reader, const char *text)
{
    buffer_add_text(&reader->spelled, text);
}

bool reader_fail_with(struct army_reader *reader, struct army_error error)
{
    error.line = reader->line;
    memcpy(error.word, reader_peek(reader).text, sizeof error.word);
    *reader->error = error;
    return false;
}

bool reader_fail(struct army_reader *reader, enum army_fault fault)
{
    return reader_fail_with(reader, (struct army_error){.fault = fault});
}

bool reader_fail_kind(struct army_reader *reader, const struct army_kind *kind, struct army_error error)
{
    error.letter = kind->letter;
    utf8_copy(error.name, sizeof error.name, kind->name);
    return reader_fail_with(reader, error);
}
