#include "daemon/host/games/events.h"

void game_add_event(struct host *host, struct host_events *events, const struct loaded_game *loaded,
                    struct game_event event)
{
    struct arena *arena = host_arena(host);
    event.loaded = arena_bytes(arena, loaded, sizeof *loaded);
    host_add_event(host, events, (struct host_event){.game = arena_bytes(arena, &event, sizeof event)});
}
