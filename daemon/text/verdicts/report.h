/* The lines of a report on a record. They are worded at once in default_language(), which the page sets to
 * the browser's and `chancellor verify` leaves English. The page finds its way by their layout. */
#pragma once

#include "common/sentence.h"

void report_add(struct buffer *out, const struct sentence *words);
/* After an empty line. */
void report_heading(struct buffer *out, const struct sentence *words);
void report_item(struct buffer *out, const struct sentence *words);
/* Begins a line with "Result:", padded so that values which follow a space line up. */
void report_label(struct buffer *out, const struct sentence *words);
/* A whole line: a label and its value. */
void report_fact(struct buffer *out, const struct sentence *label, const struct sentence *value);

/* The lines of the host's key and, unless it is NULL, the commitment. */
void report_key(struct buffer *out, const uint8_t *key, const uint8_t *commitment);
/* These begin the two lists. `key_given`: the host's key matched the reader's. */
void report_checked(struct buffer *out, bool key_given);
void report_unchecked(struct buffer *out, bool key_given);
