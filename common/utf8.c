#include "common/utf8.h"

#include <string.h>

uint32_t utf8_next(const char **at, const char *end)
{
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)(*at)++;
    if (bytes[0] < 0x80) return bytes[0];

    int following = bytes[0] >= 0xF0 ? 3 : bytes[0] >= 0xE0 ? 2 : 1;
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4 || end - *at < following) return UTF8_REPLACEMENT;
    uint32_t character = bytes[0] & (0x3FU >> following);
    for (int i = 1; i <= following; i++) {
        if ((bytes[i] & 0xC0) != 0x80) return UTF8_REPLACEMENT;
        character = character << 6 | (bytes[i] & 0x3FU);
    }
    bool surrogate = character >= 0xD800 && character <= 0xDFFF;
    if (character < least[following] || character > 0x10FFFF || surrogate) return UTF8_REPLACEMENT;
    *at += following;
    return character;
}

void utf8_add(struct buffer *out, uint32_t character)
{
    static const uint8_t lead[] = {0x00, 0xC0, 0xE0, 0xF0};
    size_t following = character < 0x80 ? 0 : character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
    uint8_t *bytes = buffer_extend(out, following + 1);
    for (size_t i = following; i > 0; i--, character >>= 6)
        bytes[i] = (uint8_t)(0x80 | (character & 0x3F));
    bytes[0] = (uint8_t)(lead[following] | character);
}

bool utf8_is_valid(const char *text, size_t length)
{
    for (const char *at = text, *end = text + length; at < end;) {
        const char *start = at;
        if (utf8_next(&at, end) == UTF8_REPLACEMENT && at - start == 1) return false;
    }
    return true;
}

static bool continues(char byte)
{
    return ((uint8_t)byte & 0xC0) == 0x80;
}

size_t utf8_count(const char *text, size_t length)
{
    size_t count = 0;
    for (size_t i = 0; i < length; i++)
        count += !continues(text[i]);
    return count;
}

size_t utf8_prefix(const char *text, size_t characters)
{
    size_t length = 0;
    for (; text[length]; length++)
        if (!continues(text[length]) && characters-- == 0) break;
    return length;
}

void utf8_copy(char *out, size_t size, const char *text)
{
    size_t length = strnlen(text, size - 1);
    while (length > 0 && continues(text[length]))
        length--;
    memcpy(out, text, length);
    out[length] = '\0';
}

static bool is_control(uint32_t c)
{
    bool overrides_direction = (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    return (c < 0x20 && c != '\n' && c != '\t') || (c >= 0x7F && c < 0xA0) || overrides_direction;
}

void utf8_add_clean(struct buffer *out, const char *text, size_t length)
{
    const char *at = text, *end = text + length;
    while (at < end && *at >= ' ' && *at <= '~')
        at++;
    if (at > text) buffer_add(out, text, (size_t)(at - text));
    while (at < end) {
        uint32_t c = utf8_next(&at, end);
        if ((c == '\r' && (at == end || *at != '\n')) || c == 0x2028 || c == 0x2029) c = '\n';
        if (!is_control(c)) utf8_add(out, c);
    }
}
