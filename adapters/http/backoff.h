/* How long to wait before trying again. */
#pragma once

#include <stdint.h>

/* Set the two limits and leave `failures` at zero. */
struct backoff {
    uint32_t first_ms;
    uint32_t longest_ms;
    uint32_t failures;
};

/* Counts a failure. The wait doubles each time up to the limit, and is drawn from the upper half of that
 * span, so that clients which failed together do not return together. */
uint32_t backoff_next_ms(struct backoff *backoff);

void backoff_reset(struct backoff *backoff);
