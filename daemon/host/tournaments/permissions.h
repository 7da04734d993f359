/* Who may do what with a tournament. The use cases ask these; a front end may ask them too, so as to refuse
 * before it reads the rest of a command. Each gives TOURNAMENT_ALLOWS or the reason why not. */
#pragma once

#include "daemon/host/tournaments/refusals.h"

enum tournament_reason may_create_tournament(struct host *host, const struct actor *actor);

/* Each of these includes the one before. */

/* A tournament is seen from its own channel, and from the direct chats of its entrants. */
enum tournament_reason may_see_tournament(const struct loaded_tournament *tournament,
                                          const struct actor *actor);
/* It must not be over. */
enum tournament_reason may_act_in_tournament(const struct loaded_tournament *tournament,
                                             const struct actor *actor);
/* Its creator, and the moderators of its channel. */
enum tournament_reason may_manage_tournament(const struct loaded_tournament *tournament,
                                             const struct actor *actor);

bool moderates_tournament(const struct loaded_tournament *tournament, const struct actor *actor);
/* A message cannot seed the lots if the host could have seen it before it made its commitment. */
bool may_seed_lots(const struct loaded_tournament *tournament, const struct actor *actor);

/* Those that may_see_tournament() allows, the newest first. */
struct listed_tournaments tournaments_in_sight(struct host *host, const struct actor *actor);
