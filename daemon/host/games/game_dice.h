/* A game's dice, drawn from its chain and its last message. */
#pragma once

#include "daemon/host/games/loaded_game.h"

/* Makes the game's chain. */
struct link dealer_commit(struct host *host, struct game *game, const struct key_generation *keys);
/* False refuses the work in hand. */
bool dealer_roll(struct host *host, struct sitting *sitting, size_t dice, struct roll *roll);
