/* What a game's result does to its players' ratings. */
#pragma once

#include "daemon/host/games/loaded_game.h"

/* For a rated game that has just been closed. Each seat is rated in its own community. It does nothing for a
 * game that was aborted, void or forfeited by both. */
void game_rate(struct host *host, const struct loaded_game *loaded);
/* Puts the players' ratings in the record of a game that is beginning, where `forget` can erase them. */
void game_note_ratings(struct host *host, struct loaded_game *loaded);
