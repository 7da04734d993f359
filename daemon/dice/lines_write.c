#include <inttypes.h>
#include <sodium.h>
#include <string.h>

#include "common/utf8.h"
#include "daemon/dice/lines.h"

static void add_escaped(struct buffer *out, const char *text, size_t length, bool keep_spaces)
{
    for (const char *at = text, *end = text + length; at < end;) {
        uint32_t character = utf8_next(&at, end);
        if (character < ' ' || character == '%' || character == 0x7F || (character == ' ' && !keep_spaces))
            buffer_format(out, "%%%02" PRIX32, character);
        else
            utf8_add(out, character);
    }
}

void line_escape(struct buffer *out, const char *text)
{
    add_escaped(out, text, strlen(text), false);
}

void line_begin(struct buffer *out, const char *keyword)
{
    buffer_add_text(out, keyword);
}

void line_add_field(struct buffer *out, const char *text)
{
    buffer_add_char(out, ' ');
    line_escape(out, text);
}

void line_add_number(struct buffer *out, int64_t number)
{
    buffer_format(out, " %" PRId64, number);
}

void line_add_hex(struct buffer *out, const uint8_t *bytes, size_t length)
{
    buffer_add_char(out, ' ');
    /* The NUL that this writes lands on the buffer's own. */
    sodium_bin2hex(buffer_extend(out, 2 * length), 2 * length + 1, bytes, length);
}

void line_add_text(struct buffer *out, const char *text, size_t length)
{
    buffer_add_char(out, ' ');
    add_escaped(out, text, length, true);
}

void line_end(struct buffer *out)
{
    buffer_add_char(out, '\n');
}

void line_write_hex(struct buffer *out, const char *keyword, const uint8_t *bytes, size_t length)
{
    line_begin(out, keyword);
    line_add_hex(out, bytes, length);
    line_end(out);
}

struct signature_text line_write_signature(struct buffer *out, const struct key_generation *keys)
{
    uint8_t signature[SIGNATURE_BYTES];
    crypto_sign_detached(signature, NULL, (const uint8_t *)buffer_text(out), out->length, keys->signing_key);
    line_write_hex(out, "sign", signature, sizeof signature);
    struct signature_text text;
    sodium_bin2hex(text.hex, sizeof text.hex, signature, sizeof signature);
    return text;
}

void lines_mend_ending(struct buffer *text)
{
    size_t length = text->length;
    while (length > 0 && text->data[length - 1] == '\n')
        length--;
    buffer_truncate(text, length);
    if (length > 0) line_end(text);
}
