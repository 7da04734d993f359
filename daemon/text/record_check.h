/* The check of a record of either kind, for `chancellor verify` and the page. A fault is told in English. */
#pragma once

#include "daemon/record/record.h"

/* In either case, and with any spaces that came along when it was copied. */
bool read_host_key(const char *hex, uint8_t key[PUBLIC_KEY_BYTES]);

/* `text` has had its line ends mended, and `key` may be NULL. Adds the verdict or, if it returns false, the
 * first fault. Neither holds a character that would steer a terminal or reorder a line. */
bool check_any_record(struct bytes text, const uint8_t *key, struct buffer *report);
