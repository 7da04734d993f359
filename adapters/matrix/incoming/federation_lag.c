#include "adapters/matrix/incoming/federation_lag.h"

#include <stdbool.h>
#include <stdlib.h>

#include "common/memory.h"
#include "common/moment.h"

/* Events that were held up arrive together. If two come this far apart and are equally late, the server's
 * clock is slow. */
#define APART (3 * SECOND)
#define EQUALLY_LATE SECOND

enum { SERVERS_REMEMBERED = 4096 };

/* An offset is the steady time of an event's arrival, less its stamp. */
struct server {
    int64_t prompt_offset; /* of an event that was not held up */
    int64_t last_offset, last_arrival;
};

static struct server *server_named(struct federation_lag *lag, const char *name, int64_t now)
{
    struct server *server = table_get(&lag->servers, name);
    if (server) return server;
    if (table_count(&lag->servers) >= SERVERS_REMEMBERED) federation_lag_free(lag);
    server = allocate(1, sizeof *server);
    *server = (struct server){.prompt_offset = now - wall_time(), .last_arrival = now};
    table_put(&lag->servers, name, server);
    return server;
}

int64_t federation_written_at(struct federation_lag *lag, const char *name, int64_t stamp)
{
    int64_t now = steady_time(), offset = now - stamp;
    struct server *server = server_named(lag, name, now);
    bool is_usual = now - server->last_arrival >= APART && llabs(offset - server->last_offset) < EQUALLY_LATE;
    if (is_usual || offset < server->prompt_offset) server->prompt_offset = offset;
    server->last_offset = offset;
    server->last_arrival = now;
    int64_t written = wall_time() - (offset - server->prompt_offset);
    return written > 0 ? written : 1;
}

void federation_lag_free(struct federation_lag *lag)
{
    table_free(&lag->servers, free);
}
