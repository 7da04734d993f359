#include "daemon/host/people/identity.h"

#include <sodium.h>
#include <string.h>

enum { DIGEST_BYTES = 16, DIGEST_TEXT_SIZE = 2 * DIGEST_BYTES + 1 };

struct identity identity_of(struct host *host, const char *person)
{
    uint8_t key[SECRET_BYTES], digest[DIGEST_BYTES];
    keyring_derive(host->keys, "forgotten person", key);
    crypto_generichash(digest, sizeof digest, (const uint8_t *)person, strlen(person), key, sizeof key);
    sodium_memzero(key, sizeof key);
    char *text = arena_allocate(host_arena(host), DIGEST_TEXT_SIZE, 1);
    return (struct identity){person, sodium_bin2hex(text, DIGEST_TEXT_SIZE, digest, sizeof digest)};
}
