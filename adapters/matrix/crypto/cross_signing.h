/* The account's cross-signing keys. They are derived from the host's own secret, so they outlive the
 * database, and a new device is trusted by whoever trusted the old one. */
#pragma once

#include "adapters/matrix/client/bot.h"
#include "adapters/matrix/crypto/libolm.h"

enum identity_role { ROLE_MASTER, ROLE_SELF_SIGNING, ROLE_USER_SIGNING, ROLE_COUNT };

struct identity {
    uint8_t secret_keys[ROLE_COUNT][64];
    char public_keys[ROLE_COUNT][KEY_TEXT_SIZE];
};

void cross_signing_derive(struct identity *identity, const uint8_t secret[32], const char *user);
void cross_signing_sign(const struct identity *identity, enum identity_role role, const char *user,
                        struct json_object *object);
/* The body that uploads all three keys. */
struct json_object *cross_signing_describe(const struct identity *identity, const char *user);

/* Someone's public keys, from a response to /keys/query. Each is NULL if it is missing or not properly
 * signed.
 */
struct public_identity {
    const char *master, *self_signing;
};

struct public_identity cross_signing_read(struct json_object *response, const char *user);
