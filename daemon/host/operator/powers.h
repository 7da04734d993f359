/* What the host's operator may do. They answer for every community, so none of these asks for a seat or for a
 * moderator's rights. */
#pragma once

#include "daemon/host/games/rulings.h"
#include "storage/tables/reports.h"

/* Ends an open game. A challenge, or a pairing outside a tournament, can only be made void. */
struct host_result host_overrule(struct host *host, struct loaded_game *loaded, struct ruling ruling);

/* These return false, and change nothing, if it is so already. `kind` is one of the ACCESS_ marks. */
bool host_set_mark(struct host *host, const char *subject, const char *kind, int64_t amount,
                   const char *reason);
bool host_clear_mark(struct host *host, const char *subject, const char *kind);
bool host_pause_all_clocks(struct host *host, bool is_paused);

/* The date from which every network's clock has been paused, or 0. The engine stops them. */
int64_t clocks_paused_since(struct db *db);

void host_log_action(struct host *host, struct admin_action action);
