/* The one reminder that each turn of a correspondence game may get. */
#pragma once

#include "daemon/host/games/loaded_game.h"

/* For this game, and for the player's others that are about to be due. It marks and saves those others. */
void remind(struct host *host, const struct game_row *game, int64_t now);
/* For a person whose direct chat has refused their reminder. */
void remind_in_channels(struct host *host, const char *person);
