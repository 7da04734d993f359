/* Derives a network's own secrets from the host's keys. */
#pragma once

#include "adapters/network.h"
#include "daemon/dice/keyring.h"

struct state_keys state_keys_derive(const struct keyring *keyring, const struct network *network);
/* Wipes them, and leaves none. */
void state_keys_free(struct state_keys *keys);
