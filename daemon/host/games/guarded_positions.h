/* The computer says nothing about a position that people are playing now, even if it is shown that position
 * in another game. */
#pragma once

#include "daemon/host/games/loaded_game.h"

/* By game_position_key(). */
struct guarded_positions {
    uint64_t *keys;
    size_t count;
};

/* The positions of games between people that are the person's, the channel's or any crowd's. `like` gives the
 * variant and armies. A game's first few turns from the usual start are everybody's, and are left out. */
struct guarded_positions guarded_positions(struct host *host, const struct game_state *like,
                                           const char *person, const char *channel);
bool is_guarded(struct guarded_positions guarded, uint64_t key);

/* Both of those, for one position. */
bool position_is_guarded(struct host *host, const struct game_state *state, const char *person,
                         const char *channel);
