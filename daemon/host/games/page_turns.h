/* How the clock rule and the limit on live games apply to those who play on the page. */
#pragma once

#include "daemon/host/host.h"
#include "storage/tables/games.h"

/* The game has been sent to that person's open board. If it is their turn, it has now been shown, and their
 * clock no longer stops with their chat network's. */
void host_board_shown(struct host *host, struct game_row *game, const char *person);

/* The network's clock has missed `span` in which the page was up. Turns seen there are charged for it. */
void host_charge_outage(struct host *host, const char *network, int64_t span);

/* Whether nobody in these seats needs chat to show them that game, or for ANY_BOARD a new one. */
bool seats_are_at_board(struct host *host, const struct game_seat seats[2], int64_t game);
