/* End-to-end encryption: what its parts share. docs/contributors/matrix.md shows how they fit together. */
#pragma once

#include "adapters/matrix/crypto/device.h"
#include "adapters/matrix/crypto/directory.h"
#include "adapters/matrix/crypto/identity.h"
#include "adapters/matrix/crypto/mail.h"
#include "adapters/matrix/crypto/ratchet.h"
#include "adapters/matrix/crypto/room_keys.h"
#include "adapters/matrix/crypto/sharing.h"
#include "adapters/matrix/crypto/supply.h"

struct crypto {
    struct bot *bot;
    struct identity identity;
    struct own_device own;
    struct witness *witness;
    struct mailbox *mailbox;
    struct directory directory;
    struct table outbound; /* by room */
};

/* For a bot that is signed in on a device. `secret` is the network's state key. */
struct crypto *crypto_new(struct bot *bot, const uint8_t secret[32]);
/* NULL is ignored. Whatever it has begun must have ended, or be cancelled with the API. */
void crypto_free(struct crypto *crypto);

/* Takes a sync's to-device events and changes of devices, before its rooms. */
void crypto_take_sync(struct crypto *crypto, struct json_object *answer, bool is_first);
