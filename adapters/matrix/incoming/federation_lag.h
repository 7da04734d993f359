/* How long an event took to come from another homeserver, whose clock may be wrong. */
#pragma once

#include <stdint.h>

#include "common/table.h"

struct federation_lag {
    struct table servers;
};

/* When an event that arrives now from the named server was sent, by our clock. `stamp` is its own date. */
int64_t federation_written_at(struct federation_lag *lag, const char *name, int64_t stamp);
void federation_lag_free(struct federation_lag *lag);
