#include "daemon/host/games/guarded_positions.h"

#include "daemon/host/games/seat_kinds.h"
#include "storage/tables/game_searches.h"

enum { COMMON_OPENING_TURNS = 4 };

struct guarded_positions guarded_positions(struct host *host, const struct game_state *like,
                                           const char *person, const char *channel)
{
    struct games_in_play games = games_in_play_near(host->db, like->variant->name, person, channel);
    struct guarded_positions guarded = {arena_allocate(host_arena(host), games.count, sizeof *guarded.keys),
                                        0};
    for (const struct game_in_play *game = games.items; game < games.items + games.count; game++) {
        struct game_state state;
        if (seat_kind_of_id(game->people[0])->allows_hints || seat_kind_of_id(game->people[1])->allows_hints)
            continue;
        /* A game of other armies may not load, and is another position anyway. */
        if (game_load(&state, NULL, game->state.data, game->state.length,
                      like->variant->uses_armies ? like->armies : NULL))
            continue;
        if (game->has_set_position || state.turns >= COMMON_OPENING_TURNS)
            guarded.keys[guarded.count++] = game_position_key(&state);
    }
    return guarded;
}

bool is_guarded(struct guarded_positions guarded, uint64_t key)
{
    for (size_t i = 0; i < guarded.count; i++)
        if (guarded.keys[i] == key) return true;
    return false;
}

bool position_is_guarded(struct host *host, const struct game_state *state, const char *person,
                         const char *channel)
{
    return is_guarded(guarded_positions(host, state, person, channel), game_position_key(state));
}
