#include "daemon/text/verdicts/report.h"

#include "common/utf8.h"
#include "common/wording.h"
#include "daemon/record/record.h"

enum { LABEL_COLUMNS = 12 };

void report_add(struct buffer *out, const struct sentence *words)
{
    struct arena arena = {0};
    buffer_add_text(out, worded(&arena, default_language(), words));
    arena_free(&arena);
}

void report_heading(struct buffer *out, const struct sentence *words)
{
    buffer_add_char(out, '\n');
    report_add(out, words);
    buffer_add_char(out, '\n');
}

void report_item(struct buffer *out, const struct sentence *words)
{
    buffer_add_text(out, "  - ");
    report_add(out, words);
    buffer_add_char(out, '\n');
}

void report_label(struct buffer *out, const struct sentence *words)
{
    size_t start = out->length;
    buffer_add_text(out, "  ");
    report_add(out, words);
    buffer_add_char(out, ':');
    for (size_t column = utf8_count(out->data + start, out->length - start); column < LABEL_COLUMNS; column++)
        buffer_add_char(out, ' ');
}

void report_fact(struct buffer *out, const struct sentence *label, const struct sentence *value)
{
    report_label(out, label);
    buffer_add_char(out, ' ');
    report_add(out, value);
    buffer_add_char(out, '\n');
}

void report_key(struct buffer *out, const uint8_t *key, const uint8_t *commitment)
{
    report_label(out, WORDS_IN("in a verdict", "Host key"));
    line_write_hex(out, "", key, PUBLIC_KEY_BYTES);
    if (!commitment) return;
    report_label(out, WORDS_IN("in a verdict", "Commit"));
    line_write_hex(out, "", commitment, LINK_BYTES);
}

void report_checked(struct buffer *out, bool key_given)
{
    report_heading(out, WORDS("Checked:"));
    report_item(out,
                key_given ? WORDS("Both signatures, by the key that you gave.") : WORDS("Both signatures."));
}

void report_unchecked(struct buffer *out, bool key_given)
{
    report_heading(out, WORDS("Could not check:"));
    report_item(out,
                key_given
                    ? WORDS("Whose key this is. That rests on where you got it.")
                    : WORDS("Whose key this is. Compare it with the host's {about}, or give that with --key.",
                            TEXT("about", "`about`")));
}
