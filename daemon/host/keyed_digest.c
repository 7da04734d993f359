#include "daemon/host/keyed_digest.h"

#include <sodium.h>

/* Wipes the key. */
static struct keyed_digest digest_with(uint8_t key[SECRET_BYTES], struct bytes message)
{
    uint8_t bytes[KEYED_DIGEST_BYTES];
    struct keyed_digest digest;
    crypto_generichash(bytes, sizeof bytes, message.data, message.length, key, SECRET_BYTES);
    sodium_memzero(key, SECRET_BYTES);
    sodium_bin2hex(digest.hex, sizeof digest.hex, bytes, sizeof bytes);
    return digest;
}

struct keyed_digest lasting_digest(const struct keyring *keys, const char *purpose, struct bytes message)
{
    uint8_t key[SECRET_BYTES];
    keyring_derive(keys, purpose, key);
    return digest_with(key, message);
}

struct keyed_digest generation_digest(const struct key_generation *generation, const char *purpose,
                                      struct bytes message)
{
    uint8_t key[SECRET_BYTES];
    generation_derive(generation, purpose, key);
    return digest_with(key, message);
}
