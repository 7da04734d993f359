#pragma once

#include "daemon/host/games/loaded_game.h"
#include "daemon/record/pgn.h"

/* As pgn_write(), for a stored game that has begun. A failure marks the transaction failed. */
bool pgn_add_game(struct host *host, struct buffer *out, const struct loaded_game *loaded,
                  struct pgn_labels labels);
