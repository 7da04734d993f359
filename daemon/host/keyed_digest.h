/* Digests that only this host can work out. Each purpose has a key of its own. */
#pragma once

#include "common/buffer.h"
#include "daemon/dice/keyring.h"

enum { KEYED_DIGEST_BYTES = 16 };

struct keyed_digest {
    char hex[2 * KEYED_DIGEST_BYTES + 1];
};

/* Rotating the keys never changes it. */
struct keyed_digest lasting_digest(const struct keyring *keys, const char *purpose, struct bytes message);
struct keyed_digest generation_digest(const struct key_generation *generation, const char *purpose,
                                      struct bytes message);
