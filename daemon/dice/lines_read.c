#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>

#include "common/utf8.h"
#include "daemon/dice/lines.h"

enum { QUOTED_MOST = 40, NUMBER_MOST_DIGITS = 18 };

struct field {
    const char *text; /* NULL after a failure */
    size_t length;
};

PRINTF_LIKE(3, 0)
static void set_problem(struct problem *problem, unsigned line, const char *format, va_list arguments)
{
    char cause[sizeof problem->text];
    vsnprintf(cause, sizeof cause, format, arguments);
    problem_set(problem, "line %u: %s", line, cause);
}

bool problem_at_line(struct problem *problem, unsigned line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_problem(problem, line, format, arguments);
    va_end(arguments);
    return false;
}

bool line_fail(struct line_reader *in, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_problem(in->problem, in->number, format, arguments);
    va_end(arguments);
    return false;
}

struct line_reader line_reader(struct bytes text, struct arena *arena, struct problem *problem)
{
    const char *start = text.length > 0 ? (const char *)text.data : "";
    return (struct line_reader){.text = start,
                                .text_end = start + text.length,
                                .line = start,
                                .line_end = start,
                                .at = start,
                                .arena = arena,
                                .problem = problem};
}

static const char *next_line(const struct line_reader *in)
{
    return in->number == 0 ? in->text : in->line_end + 1;
}

bool line_has_next(const struct line_reader *in)
{
    return next_line(in) < in->text_end;
}

static const char *field_end(const struct line_reader *in, const char *start)
{
    const char *space = memchr(start, ' ', (size_t)(in->line_end - start));
    return space ? space : in->line_end;
}

static bool check_characters(struct line_reader *in)
{
    if (in->line == in->line_end) return line_fail(in, "the line is empty");
    if (*in->line == ' ') return line_fail(in, "the line begins with a space");
    for (const char *at = in->line; at < in->line_end; at++)
        if ((uint8_t)*at < ' ' || *at == 0x7F)
            return line_fail(in, "a control character must be written %%%02X", (uint8_t)*at);
    return utf8_is_valid(in->line, (size_t)(in->line_end - in->line)) || line_fail(in, "this is not UTF-8");
}

bool line_next(struct line_reader *in)
{
    if (!line_has_next(in)) return problem_at_line(in->problem, in->number + 1, "the file ends too soon");
    const char *line = next_line(in);
    const char *end = memchr(line, '\n', (size_t)(in->text_end - line));
    if (!end) return problem_at_line(in->problem, in->number + 1, "the line has no end");
    in->number++;
    in->line = line;
    in->line_end = end;
    in->at = field_end(in, line);
    if (in->number > LINES_MOST) return line_fail(in, "too many lines: the limit is %d", LINES_MOST);
    return check_characters(in);
}

static bool field_is(const struct line_reader *in, const char *start, const char *word)
{
    size_t length = (size_t)(field_end(in, start) - start);
    return length == strlen(word) && memcmp(start, word, length) == 0;
}

bool line_is(const struct line_reader *in, const char *keyword)
{
    return field_is(in, in->line, keyword);
}

/* How many bytes of the keyword to quote: whole characters, and not a screenful. */
static int quoted_length(const struct line_reader *in)
{
    const char *at = in->line;
    const char *end = field_end(in, at);
    for (int i = 0; i < QUOTED_MOST && at < end; i++)
        utf8_next(&at, end);
    return (int)(at - in->line);
}

bool line_unknown(struct line_reader *in)
{
    return line_fail(in, "no line here can begin with \"%.*s\"", quoted_length(in), in->line);
}

bool line_expect(struct line_reader *in, const char *keyword)
{
    if (!line_next(in)) return false;
    return line_is(in, keyword) ||
           line_fail(in, "expected a \"%s\" line, not \"%.*s\"", keyword, quoted_length(in), in->line);
}

bool line_has_field(const struct line_reader *in)
{
    return in->at < in->line_end;
}

bool line_take(struct line_reader *in, const char *word)
{
    if (!line_has_field(in) || !field_is(in, in->at + 1, word)) return false;
    in->at += 1 + strlen(word);
    return true;
}

static struct field take_field(struct line_reader *in, const char *what, bool keeps_spaces)
{
    if (!line_has_field(in)) {
        line_fail(in, "the %s is missing", what);
        return (struct field){0};
    }
    const char *start = in->at + 1;
    in->at = keeps_spaces ? in->line_end : field_end(in, start);
    if (in->at > start) return (struct field){start, (size_t)(in->at - start)};
    line_fail(in, "there is a stray space where the %s should be", what);
    return (struct field){0};
}

static int capital_hex_digit(char digit)
{
    if (digit >= '0' && digit <= '9') return digit - '0';
    return digit >= 'A' && digit <= 'F' ? digit - 'A' + 10 : -1;
}

/* The byte that the text at a % stands for, or -1. The text goes on to a line feed or a NUL. */
static int escaped_byte(const char *percent)
{
    int high = capital_hex_digit(percent[1]);
    int low = high < 0 ? -1 : capital_hex_digit(percent[2]);
    return low < 0 ? -1 : high * 16 + low;
}

/* Each text has one spelling. Otherwise a host could try several for a message, and pick among the rolls. */
static const char *take_spelled(struct line_reader *in, const char *what, bool keeps_spaces)
{
    struct field field = take_field(in, what, keeps_spaces);
    if (!field.text) return NULL;
    for (size_t i = 0; i < field.length; i++) {
        if (field.text[i] != '%') continue;
        int byte = escaped_byte(field.text + i);
        if ((byte >= 0 && byte < ' ') || byte == '%' || byte == 0x7F || (byte == ' ' && !keeps_spaces))
            continue;
        line_fail(in, "the %s has a bad escape: %% is for %s, in capital hex digits", what,
                  keeps_spaces ? "00 to 1F, 25 and 7F" : "00 to 20, 25 and 7F");
        return NULL;
    }
    return arena_bytes(in->arena, field.text, field.length);
}

const char *line_unescape(struct arena *arena, const char *spelled)
{
    if (!strchr(spelled, '%')) return spelled;
    struct buffer plain = {.arena = arena};
    for (const char *at = spelled; *at; at++) {
        int byte = *at == '%' ? escaped_byte(at) : -1;
        if (byte < 0) {
            buffer_add_char(&plain, *at);
            continue;
        }
        utf8_add(&plain, byte == 0 ? UTF8_REPLACEMENT : (uint32_t)byte);
        at += 2;
    }
    return buffer_text(&plain);
}

const char *line_field(struct line_reader *in, const char *what)
{
    const char *spelled = take_spelled(in, what, false);
    return spelled ? line_unescape(in->arena, spelled) : NULL;
}

const char *line_text(struct line_reader *in, const char *what)
{
    const char *spelled = take_spelled(in, what, true);
    return spelled ? line_unescape(in->arena, spelled) : NULL;
}

const char *line_id(struct line_reader *in, const char *what)
{
    const char *id = take_spelled(in, what, false);
    if (!id) return NULL;
    const char *colon = strchr(id, ':');
    if (colon && colon != id && colon[1] != '\0') return id;
    line_fail(in, "the %s must be written NETWORK:ID", what);
    return NULL;
}

bool line_number(struct line_reader *in, const char *what, int64_t least, int64_t most, int64_t *number)
{
    struct field field = take_field(in, what, false);
    if (!field.text) return false;
    if (strspn(field.text, "0123456789") != field.length || (field.length > 1 && field.text[0] == '0') ||
        field.length > NUMBER_MOST_DIGITS)
        return line_fail(in, "the %s must be a plain number of at most %d digits", what, NUMBER_MOST_DIGITS);
    *number = 0;
    for (size_t i = 0; i < field.length; i++)
        *number = *number * 10 + (field.text[i] - '0');
    return (*number >= least && *number <= most) ||
           line_fail(in, "the %s must be from %" PRId64 " to %" PRId64, what, least, most);
}

bool line_hex(struct line_reader *in, const char *what, uint8_t *bytes, size_t length)
{
    struct field field = take_field(in, what, false);
    if (!field.text) return false;
    if (field.length != 2 * length || strspn(field.text, "0123456789abcdef") != field.length)
        return line_fail(in, "the %s must be %zu lower-case hex digits", what, 2 * length);
    return sodium_hex2bin(bytes, length, field.text, field.length, NULL, NULL, NULL) == 0;
}

bool line_done(struct line_reader *in)
{
    if (!line_has_field(in)) return true;
    return line_fail(in, in->at + 1 == in->line_end ? "the line ends with a stray space"
                                                    : "the line has more fields than it should");
}

struct bytes line_bytes_before(const struct line_reader *in)
{
    return (struct bytes){(const uint8_t *)in->text, (size_t)(in->line - in->text)};
}

bool line_signature(struct line_reader *in, struct signature *signature)
{
    if (!line_hex(in, "signature", signature->bytes, SIGNATURE_BYTES) || !line_done(in)) return false;
    signature->line = in->number;
    signature->over = line_bytes_before(in);
    return true;
}

bool signature_is_good(const struct signature *signature, const uint8_t public_key[PUBLIC_KEY_BYTES])
{
    return signature->line > 0 && crypto_sign_verify_detached(signature->bytes, signature->over.data,
                                                              signature->over.length, public_key) == 0;
}
