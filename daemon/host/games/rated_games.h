/* What a game's result does to its players' ratings. */
#pragma once

#include "daemon/host/games/loaded_game.h"

/* For a rated game that has just been closed. Each seat is rated in its own community. It does nothing for a
 * game that was aborted, void or forfeited by both. */
void game_rate(struct host *host, const struct loaded_game *loaded);
/* Not if it was unrated or never begun, or a player has been forgotten. */
bool game_can_be_rated_again(struct host *host, const struct loaded_game *loaded);
/* Rates a finished game as if that had been its outcome, in place of what it counted as. Each rating moves by
 * the difference, so later games are not rated again. False, with nothing changed, if it cannot be. */
bool game_rate_again(struct host *host, const struct loaded_game *loaded, struct outcome outcome);
/* Takes the game out of that seat's rating, and gives how far the rating moved. False if it was not in it. */
bool game_unrate_seat(struct host *host, const struct game_row *game, enum seat seat, double *change);
/* Puts the players' ratings in the record of a game that is beginning, where `forget` can erase them. */
void game_note_ratings(struct host *host, struct loaded_game *loaded);
