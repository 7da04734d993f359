#include "daemon/host/host.h"

#include <string.h>

const char *network_of(const struct host *host, const char *id)
{
    return arena_bytes(host_arena(host), id, strcspn(id, ":"));
}
