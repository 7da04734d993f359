/* Taking turns back, for offers.c. */
#pragma once

#include "daemon/host/games/loaded_game.h"
#include "daemon/host/result.h"

/* Whether that seat could have its last turn again. */
struct host_result takeback_check(struct host *host, const struct loaded_game *loaded, enum seat asker);
/* Once it has been agreed. */
struct host_result takeback_carry_out(struct host *host, struct loaded_game *loaded, enum seat asker);
