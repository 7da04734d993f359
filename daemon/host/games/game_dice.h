/* A game's dice, drawn from its chain and its last message. */
#pragma once

#include "daemon/host/games/loaded_game.h"

/* Makes the game's chain. */
struct link game_dice_commit(struct host *host, struct game_row *game, const struct key_generation *keys);
/* False marks the transaction failed. */
bool game_dice_roll(struct host *host, struct loaded_game *loaded, size_t dice, struct roll *roll);
