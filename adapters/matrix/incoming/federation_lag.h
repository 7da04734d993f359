/* How long an event took to come from another homeserver, whose clock may be wrong. */
#pragma once

#include <stdint.h>

#include "common/table.h"

struct federation_lag {
    struct table servers;
};

/* When an event that arrives now was sent, by this machine's clock. `stamp` is its `origin_server_ts`. */
int64_t federation_written_at(struct federation_lag *lag, const char *server, int64_t stamp);
void federation_lag_free(struct federation_lag *lag);
