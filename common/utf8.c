#include "common/utf8.h"

#include <iconv.h>
#include <string.h>

enum { BYTE_ORDER_MARK = 0xFEFF };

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
    for (const char *at = text, *end = text + length; at < end;) {
        uint32_t c = utf8_next(&at, end);
        if ((c == '\r' && (at == end || *at != '\n')) || c == 0x2028 || c == 0x2029) c = '\n';
        if (!is_control(c)) utf8_add(out, c);
    }
}

/* 0 for a character that is to be dropped. */
static uint32_t plain_form(uint32_t c)
{
    if (c < 0x80) return c;
    if ((c >= 0x2018 && c <= 0x201B) || c == 0x2032) return '\'';
    if ((c >= 0x201C && c <= 0x201F) || c == 0x2033 || c == 0xAB || c == 0xBB) return '"';
    if ((c >= 0x2010 && c <= 0x2015) || c == 0x2212) return '-';
    if (c == 0xA0 || (c >= 0x2000 && c <= 0x200A) || c == 0x202F || c == 0x205F || c == 0x3000) return ' ';
    if (c >= 0xFF01 && c <= 0xFF5E) return c - 0xFF01 + '!';
    if (c == 0xAD || c == 0x200B || c == 0x200E || c == 0x200F || c == 0x2060) return 0;
    return c == BYTE_ORDER_MARK || c == 0xFE0E || c == 0xFE0F ? 0 : c;
}

void utf8_add_plain(struct buffer *out, const char *text, size_t length)
{
    for (const char *at = text, *end = text + length; at < end;) {
        uint32_t c = plain_form(utf8_next(&at, end));
        if (c == 0x2026)
            buffer_add_text(out, "...");
        else if (c)
            utf8_add(out, c);
    }
}

static bool begins(struct bytes file, const char *mark, size_t length)
{
    return file.length >= length && memcmp(file.data, mark, length) == 0;
}

/* NULL for UTF-8. */
static const char *encoding_of(struct bytes file)
{
    if (begins(file, "\xFF\xFE\0\0", 4)) return "UTF-32LE";
    if (begins(file, "\0\0\xFE\xFF", 4)) return "UTF-32BE";
    bool paired = file.length >= 4 && file.length % 2 == 0;
    const uint8_t *b = file.data;
    if (begins(file, "\xFF\xFE", 2) || (paired && b[0] && !b[1] && b[2] && !b[3])) return "UTF-16LE";
    if (begins(file, "\xFE\xFF", 2) || (paired && !b[0] && b[1] && !b[2] && b[3])) return "UTF-16BE";
    if (begins(file, "\xEF\xBB\xBF", 3) || utf8_is_valid((const char *)b, file.length)) return NULL;
    return "WINDOWS-1252";
}

static void add_converted(struct buffer *out, struct bytes file, const char *encoding)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        buffer_add(out, file.data, file.length);
        return;
    }
    char *in = (char *)file.data;
    for (size_t in_left = file.length; in_left > 0;) {
        char chunk[4096], *end = chunk;
        size_t room = sizeof chunk;
        iconv(converter, &in, &in_left, &end, &room);
        buffer_add(out, chunk, sizeof chunk - room);
        if (end == chunk && in_left > 0) {
            utf8_add(out, UTF8_REPLACEMENT);
            in++;
            in_left--;
        }
    }
    iconv_close(converter);
}

void utf8_add_saved(struct buffer *out, struct bytes file)
{
    if (file.length == 0) return;
    struct buffer converted = {0};
    const char *encoding = encoding_of(file);
    if (encoding) {
        add_converted(&converted, file, encoding);
        file = buffer_bytes(&converted);
    }
    const char *start = (const char *)file.data, *end = start + file.length;
    for (const char *at = start; at < end;) {
        uint32_t c = utf8_next(&at, end);
        if (c == BYTE_ORDER_MARK && at == start + 3) continue;
        if (c == '\r' && at < end && *at == '\n') continue;
        utf8_add(out, c == '\r' ? '\n' : c);
    }
    buffer_free(&converted);
}
