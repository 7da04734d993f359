/* Proposing a house ability by taps. Nothing is stored: each button's command holds the changes so far. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/games/house.h"

/* The changes so far, which lead to `after`, and what to tap next. `begun` is the start of one more: "move",
 * "remove", "place", a square to move from, a piece to place as in "N@", or "". */
void offer_house_taps(struct host *host, struct message_builder *builder, const struct loaded_game *loaded,
                      const struct proposal *so_far, const struct game_state *after, const char *begun,
                      bool may_spend_turn);
