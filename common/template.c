#include "common/template.h"

#include <ctype.h>
#include <string.h>

struct slice slice_of(const char *text)
{
    return (struct slice){text, text + strlen(text)};
}

size_t slice_length(struct slice slice)
{
    return (size_t)(slice.end - slice.at);
}

bool same_slot_name(struct slice a, struct slice b)
{
    size_t length = slice_length(a);
    return length > 0 && length == slice_length(b) && strncasecmp(a.at, b.at, length) == 0;
}

/* The first `wanted` that is neither escaped nor inside braces, or the end. */
static const char *find_outside_braces(const char *at, const char *end, char wanted)
{
    for (int depth = 0; at < end && (depth > 0 || *at != wanted); at++) {
        if (*at == '\\' && at + 1 < end)
            at++;
        else
            depth += (*at == '{') - (*at == '}');
    }
    return at;
}

static const char *skip_name(const char *at, const char *end)
{
    while (at < end && (isalnum((unsigned char)*at) || *at == '_'))
        at++;
    return at;
}

static struct token read_braces(struct slice inside)
{
    struct slice name = {inside.at, skip_name(inside.at, inside.end)};
    if (name.end == inside.end) return (struct token){TOKEN_SLOT, name, {inside.end, inside.end}};
    struct slice text = {name.end + 1, inside.end};
    if (*name.end == '|') return (struct token){TOKEN_CHOICE, name, text};
    if (*name.end == ':') return (struct token){TOKEN_SLOT, name, text};
    if (*inside.at == '=') return (struct token){TOKEN_GENDER, name, text};
    return (struct token){TOKEN_SLOT, inside, {inside.end, inside.end}};
}

static struct token read_enclosed(struct slice *rest)
{
    char opener = *rest->at;
    char closer = opener == '{' ? '}' : opener == '<' ? '>' : '`';
    struct slice whole = *rest, inside = {rest->at + 1, find_outside_braces(rest->at + 1, rest->end, closer)};
    rest->at = inside.end;
    if (inside.end == rest->end) return (struct token){TOKEN_UNCLOSED, .text = whole};
    rest->at++;
    if (opener == '{') return read_braces(inside);
    return (struct token){opener == '<' ? TOKEN_COMMAND : TOKEN_CODE, .text = inside};
}

static bool is_special(char character, bool is_in_code)
{
    if (character == '{' || character == '\\') return true;
    return !is_in_code && (character == '*' || character == '_' || character == '`' || character == '<');
}

bool template_next(struct slice *rest, bool is_in_code, struct token *token)
{
    if (rest->at == rest->end) return false;
    char first = *rest->at;
    if (first == '\\' || !is_special(first, is_in_code)) {
        if (first == '\\' && slice_length(*rest) > 1) rest->at++;
        const char *start = rest->at++;
        while (rest->at < rest->end && !is_special(*rest->at, is_in_code))
            rest->at++;
        *token = (struct token){TOKEN_TEXT, .text = {start, rest->at}};
    } else if (first == '*' || first == '_') {
        rest->at++;
        *token = (struct token){.kind = first == '*' ? TOKEN_BOLD : TOKEN_ITALIC};
    } else {
        *token = read_enclosed(rest);
    }
    return true;
}

bool template_next_alternative(struct slice *rest, struct token *alternative)
{
    if (!rest->at) return false;
    const char *end = find_outside_braces(rest->at, rest->end, '|'), *key_end = skip_name(rest->at, end);
    bool has_key = key_end < end && *key_end == '=';
    *alternative = (struct token){
        TOKEN_TEXT, {rest->at, has_key ? key_end : rest->at}, {has_key ? key_end + 1 : rest->at, end}};
    *rest = end < rest->end ? (struct slice){end + 1, rest->end} : (struct slice){0};
    return true;
}

struct slice template_choose(struct slice alternatives, struct slice key)
{
    struct token alternative = {0};
    while (template_next_alternative(&alternatives, &alternative))
        if (same_slot_name(alternative.name, key)) break;
    return alternative.text;
}
