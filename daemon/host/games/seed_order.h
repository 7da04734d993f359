/* Dice are fair only if the message that seeds them was sent after their commitment was posted. Otherwise the
 * host could have known its id when it made the chain. */
#pragma once

#include "daemon/host/actor.h"
#include "daemon/host/games/refusals.h"
#include "daemon/host/people/armies.h"

/* Changes nothing. Whether the actor's `accept` or `ready` for that seat may seed the game. */
struct host_result seed_check(struct host *host, const struct loaded_game *loaded, enum seat seat,
                              const struct actor *actor, struct army_choice army);

/* A front end's word on a message with the commitment. `date` is the network's, or 0 if it gave none. */
void host_commitment_posted(struct host *host, int64_t game, const char *channel, int64_t date);
void host_commitment_failed(struct host *host, int64_t game, const char *channel);
