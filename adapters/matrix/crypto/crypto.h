/* End-to-end encryption: what its parts share. docs/contributors/matrix.md shows how they fit together. */
#pragma once

#include "adapters/matrix/crypto/cross_signing.h"
#include "adapters/matrix/crypto/device_list.h"
#include "adapters/matrix/crypto/libolm.h"
#include "adapters/matrix/crypto/megolm_in.h"
#include "adapters/matrix/crypto/megolm_out.h"
#include "adapters/matrix/crypto/one_time_keys.h"
#include "adapters/matrix/crypto/own_device.h"
#include "adapters/matrix/crypto/to_device_in.h"

struct crypto {
    struct bot *bot;

    struct own_device own;
    struct rollback_guard *guard;
    struct to_device_inbox *inbox;
    struct device_lists device_lists;
    struct table outbound; /* by room */
};

/* For a bot that is signed in on a device.  */
struct crypto *crypto_new(struct bot *bot);
/* NULL is ignored. Whatever it has begun must have ended, or be cancelled with the API. */
void crypto_free(struct crypto *crypto);

/* Marks the device lists that a sync response shows to have changed. Call it before all else. */
void crypto_take_device_changes(struct crypto *crypto, struct json_object *response, bool is_first);
/* Drops the devices, sessions and room keys of people who have shared no room with the bot since that date.
 */
void crypto_forget_parted(struct crypto *crypto, int64_t date);
