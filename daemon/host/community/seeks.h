/* Finding an opponent. A seek is a challenge to anyone that has MARK_SEEK, by which its maker lets the
 * community's other channels find it. */
#pragma once

#include "daemon/host/community/events.h"
#include "storage/tables/game_searches.h"

/* Takes the oldest challenge on those terms that the actor can, or else makes one. */
struct host_result host_seek(struct host *host, const struct actor *actor, const struct variant *variant,
                             struct time_control control, bool is_rated);
/* Cancels the actor's challenges in their channel that host_seek() could find. */
struct host_result host_stop_seeking(struct host *host, const struct actor *actor);
/* The challenges that host_seek() could find for the actor, on any terms. */
struct own_games seeks_in_view(struct host *host, const struct actor *actor, int64_t most);

/* False for a private thread, whose seeks and alerts stay within it. */
bool meets_other_channels(struct host *host, const char *channel);
