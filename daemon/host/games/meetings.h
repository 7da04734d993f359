/* Whether bans, blocks and cooldowns let two people sit down to a game. */
#pragma once

#include "daemon/host/games/events.h"

/* These change nothing. The actor has, or wants, the seat `own`. */
struct host_result meeting_check_challenge(struct host *host, const struct actor *actor,
                                           const struct game_seat *own, const struct game_seat *other);
struct host_result meeting_check_accept(struct host *host, const struct actor *actor,
                                        const struct game_row *game, const struct game_seat *own);

/* Whether the person who is challenged has blocked the challenger. The challenge must look like any other,
 * and must not reach them. */
bool challenge_is_unwanted(struct host *host, const struct game_row *game, const struct actor *challenger);
