/* What a turn that has been begun still needs, for lists and reminders. A draft is its maker's secret, so its
 * steps are named only in private, or in a channel that has seen them. */
#pragma once

#include "daemon/chat/output/message_builder.h"
#include "daemon/host/games/loaded_game.h"

/* Notes that the draft, as it now is, was made in front of that channel. */
void note_draft_seen(struct host *host, const struct loaded_game *loaded, const char *channel);
/* Unworded; NULL if nothing has been begun. `channel` is where it will be read by all, or NULL if privately.
 */
const char *still_needed(struct host *host, const struct game_row *game, const char *channel);
