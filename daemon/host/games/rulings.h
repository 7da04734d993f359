/* What moderators may decide about a game.
 *
 * A moderator answers only to their own community. So a game between two takes the same ruling from a
 * moderator of each, in the same position; one alone can only rule against their own side. */
#pragma once

#include "daemon/host/games/events.h"

/* `winner` is player 1 or 2, or 0 for a draw. */
struct ruling {
    int winner;
    bool is_void;
};

struct host_result host_adjudicate(struct host *host, struct loaded_game *loaded, const struct actor *actor,
                                   struct ruling ruling);

/* Changes nothing. Whether the actor may rule on the game at all. */
struct host_result ruling_check_moderator(struct host *host, const struct loaded_game *loaded,
                                          const struct actor *actor);

/* Or their team does. */
bool plays_in_its_tournament(struct host *host, const struct game_row *game, const char *person);
bool game_has_two_communities(const struct game_row *game);
/* For one of the game's moderators: whether they can give something up on that seat's behalf. */
bool moderator_speaks_for(const struct game_row *game, enum seat seat, const struct actor *actor);
/* For one who may rule: ends the game, or keeps the ruling until the other community agrees. */
struct host_result ruling_make(struct host *host, struct loaded_game *loaded, const struct actor *actor,
                               struct outcome outcome, enum why_closed why);
