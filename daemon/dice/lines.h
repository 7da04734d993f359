/* The spelling that game records, tournament records and the key file share: one fact a line, fields
 * separated by one space, bytes 00 to 20, 25 and 7F written %XX, and `sign` lines over all that precedes. */
#pragma once

#include "common/buffer.h"
#include "common/problem.h"
#include "daemon/dice/keyring.h"

enum { SIGNATURE_BYTES = 64, LINES_MOST = 200000, LINES_MOST_BYTES = 16 * 1024 * 1024 };

/* Writing: line_begin(), any number of fields, line_end(). Text is given as it is, and must not be empty.
 * Bytes that are not UTF-8 are written as U+FFFD. */
void line_begin(struct buffer *out, const char *keyword);
void line_add_field(struct buffer *out, const char *text);
void line_add_number(struct buffer *out, int64_t number);
void line_add_hex(struct buffer *out, const uint8_t *bytes, size_t length);
/* A line's last field, which keeps its spaces. */
void line_add_text(struct buffer *out, const char *text, size_t length);
void line_end(struct buffer *out);

void line_write_hex(struct buffer *out, const char *keyword, const uint8_t *bytes, size_t length);

struct signature_text {
    char hex[2 * SIGNATURE_BYTES + 1];
};

/* Adds a `sign` line over everything in `out`, and returns the signature. */
struct signature_text line_write_signature(struct buffer *out, const struct key_generation *keys);

/* Adds a field's spelling alone, with no space before it. */
void line_escape(struct buffer *out, const char *text);

/* Restores a final line end that an editor has lost or doubled. */
void lines_mend_ending(struct buffer *text);

/* Reading. A call that fails gives false or NULL, and leaves "line N: CAUSE" in the problem. `what` names the
 * field for that message, as in "link". Strings that are returned live in the arena. */
struct line_reader {
    unsigned number; /* of the current line, from 1 */
    const char *text, *text_end;
    const char *line, *line_end; /* without its line feed */
    const char *at;              /* the space before the next field, or the line's end */
    struct arena *arena;
    struct problem *problem;
};

/* It starts before the first line. `arena` may be NULL if no strings will be asked for. */
struct line_reader line_reader(struct bytes text, struct arena *arena, struct problem *problem);

bool line_has_next(const struct line_reader *in);
/* Moves past the keyword of the next line, which must exist and be UTF-8 with no control character. */
bool line_next(struct line_reader *in);
/* line_next(), for a line that must have this keyword. */
bool line_expect(struct line_reader *in, const char *keyword);
bool line_is(const struct line_reader *in, const char *keyword);
/* Fails with a message that quotes the current line's keyword. */
bool line_unknown(struct line_reader *in);

bool line_has_field(const struct line_reader *in);
/* Moves past the next field if it is exactly `word`. False is no failure. */
bool line_take(struct line_reader *in, const char *word);
/* With its escapes undone; %00 reads as U+FFFD. */
const char *line_field(struct line_reader *in, const char *what);
const char *line_text(struct line_reader *in, const char *what);
/* A NETWORK:ID, still spelled as in the record, which is how a roll's digest takes it. */
const char *line_id(struct line_reader *in, const char *what);
bool line_number(struct line_reader *in, const char *what, int64_t least, int64_t most, int64_t *number);
bool line_hex(struct line_reader *in, const char *what, uint8_t *bytes, size_t length);
/* Fails if the line has more to it. */
bool line_done(struct line_reader *in);

NEVER_NULL const char *line_unescape(struct arena *arena, const char *spelled);

/* Everything before the current line. */
struct bytes line_bytes_before(const struct line_reader *in);

struct signature {
    unsigned line; /* 0 if there is none */
    struct bytes over;
    uint8_t bytes[SIGNATURE_BYTES];
};

/* Reads the rest of a `sign` line, without checking it. */
bool line_signature(struct line_reader *in, struct signature *signature);
bool signature_is_good(const struct signature *signature, const uint8_t public_key[PUBLIC_KEY_BYTES]);

/* Both return false. */
bool line_fail(struct line_reader *in, const char *format, ...) PRINTF_LIKE(2, 3);
bool problem_at_line(struct problem *problem, unsigned line, const char *format, ...) PRINTF_LIKE(3, 4);
