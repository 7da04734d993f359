/* What a tournament may do to games. Its own use case has checked that it may, and calls host_finish(). */
#pragma once

#include "daemon/host/games/new_game.h"

/* Makes and saves a game with both seats taken, which waits for each player's `ready`. It adds no event: the
 * tournament's own must carry the commitment. Returns NULL after marking the transaction failed. */
struct loaded_game *game_set_up(struct host *host, const struct terms *terms, const struct game_seat seats[2],
                                struct signed_commitment *commitment);

/* Ends and saves an open game without rating it, and adds GAME_ENDED with that cause. */
void game_end_for_tournament(struct host *host, struct host_events *events, struct loaded_game *loaded,
                             struct outcome outcome, const struct tournament_event *cause);
