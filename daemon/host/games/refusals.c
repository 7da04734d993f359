#include "daemon/host/games/refusals.h"

struct host_result game_refuse_with(struct host *host, struct game_refusal refusal)
{
    if (refusal.loaded) refusal.variant = refusal.loaded->variant;
    return (struct host_result){.refusal.game = arena_bytes(host_arena(host), &refusal, sizeof refusal)};
}

struct host_result game_refuse(struct host *host, const struct loaded_game *loaded,
                               enum game_refusal_code code)
{
    return game_refuse_with(host, (struct game_refusal){.code = code, .loaded = loaded});
}
