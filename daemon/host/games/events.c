#include "daemon/host/games/events.h"

void game_add_event(struct host *host, struct host_events *events, const struct loaded_game *loaded,
                    struct game_event event)
{
    struct arena *arena = host_arena(host);
    event.loaded = loaded ? arena_bytes(arena, loaded, sizeof *loaded) : NULL;
    host_add_event(host, events, (struct host_event){.game = arena_bytes(arena, &event, sizeof event)});
}

struct host_result game_save_with_event(struct host *host, struct loaded_game *loaded,
                                        struct game_event event)
{
    struct host_events events = {0};
    loaded_game_save(host, loaded);
    game_add_event(host, &events, loaded, event);
    return host_finish(host, &events);
}
