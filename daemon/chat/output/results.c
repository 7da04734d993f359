#include "daemon/chat/output/results.h"

#include "daemon/chat/output/announcements.h"

void announce_events(struct host *host, struct host_events events, const struct origin *origin)
{
    for (const struct host_event *it = events.items; it < events.items + events.count; it++)
        if (it->game) announce_game_event(host, it->game, NULL, it->game->cause ? NULL : origin);
}
