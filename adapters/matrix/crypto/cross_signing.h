/* The account's cross-signing keys. They are derived from a state key, so they outlive the database, and a
 * new device is trusted by whoever trusted the old one. Only `rotate-key` changes them. */
#pragma once

#include "adapters/matrix/client/bot.h"
#include "adapters/matrix/crypto/libolm.h"

bool cross_signing_is_master(const uint8_t secret[32], const char *user, const char *master);
void cross_signing_sign_device(const uint8_t secret[32], const char *user, struct json_object *description);
/* The body that uploads all three keys. */
struct json_object *cross_signing_describe(const uint8_t secret[32], const char *user);

/* Someone's public keys, from a response to /keys/query. Each is NULL if it is missing or not properly
 * signed.
 */
struct public_identity {
    const char *master, *self_signing;
};

struct public_identity cross_signing_read(struct json_object *response, const char *user);
