#include "daemon/host/result.h"

void host_add_event(struct host *host, struct host_events *events, struct host_event event)
{
    events->items = arena_make_room(host_arena(host), events->items, events->count, sizeof event);
    events->items[events->count++] = event;
}
