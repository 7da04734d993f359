/* An `accept` or `ready` that comes while its game's commitment has no receipt. The commitment may be in the
 * channel already, or stuck in the adapter, and only the receipt tells. So the message is stored until then.
 */
#pragma once

#include "daemon/chat/input/request.h"
#include "daemon/host/games/refusals.h"

/* For REFUSED_COMMITMENT_ON_ITS_WAY. False if too many wait for that game already. */
bool seed_wait(const struct request *request, const struct game_refusal *refusal);
/* A commitment of that game has its receipt: the messages that waited are tried again, in order. */
void seeds_try_again(struct host *host, int64_t game, const struct command *accept,
                     const struct command *ready);
