/* Links are revealed in the opposite order to that in which they are computed. To keep that cheap, checkpoint
 * j holds the first link at or after the current one whose number is a multiple of 2^j. Going on by one link
 * renews checkpoint j once in 2^j times, at a cost of at most 2^j hashes. */
#include "daemon/dice/chain.h"

#include <assert.h>
#include <sodium.h>
#include <string.h>

enum {
    CHAIN_FORMAT = 1,
    CHECKPOINTS = 12,
    SALT_BYTES = 16,
    /* The stored layout. The bytes before the sealed checkpoints are also their nonce. */
    SALT_AT = 1,
    NUMBER_AT = SALT_AT + SALT_BYTES,
    SEALED_AT = NUMBER_AT + 2,
    SEALED_BYTES = crypto_secretbox_MACBYTES + CHECKPOINTS * LINK_BYTES,
};

static_assert(SEALED_AT + SEALED_BYTES == CHAIN_BYTES, "the layout fills a stored chain");
static_assert(1 << (CHECKPOINTS - 1) == CHAIN_LENGTH, "the last checkpoint is the secret link");
static_assert(SEALED_AT <= crypto_secretbox_NONCEBYTES, "the open part fits in a nonce");

enum secret_use { USE_LAST_LINK = 1, USE_CHECKPOINTS = 2 };

struct checkpoints {
    unsigned number; /* 0 while only the last checkpoint is known */
    struct link links[CHECKPOINTS];
};

struct link_text link_text(const struct link *link)
{
    struct link_text text;
    sodium_bin2hex(text.hex, sizeof text.hex, link->bytes, LINK_BYTES);
    return text;
}

struct link link_before(const struct link *link)
{
    struct link_text text = link_text(link);
    struct link before;
    crypto_hash_sha256(before.bytes, (const uint8_t *)text.hex, sizeof text.hex - 1);
    return before;
}

bool link_follows(const struct link *link, const struct link *previous)
{
    return memcmp(link_before(link).bytes, previous->bytes, LINK_BYTES) == 0;
}

static unsigned checkpoint_number(unsigned number, unsigned level)
{
    unsigned spacing = 1U << level;
    return (number + spacing - 1) / spacing * spacing;
}

static void move_checkpoints(struct checkpoints *points, unsigned number)
{
    for (unsigned level = CHECKPOINTS - 1; level-- > 0;) {
        unsigned wanted = checkpoint_number(number, level);
        if (wanted == checkpoint_number(points->number, level)) continue;
        struct link link = points->links[level + 1];
        for (unsigned at = checkpoint_number(number, level + 1); at > wanted; at--)
            link = link_before(&link);
        points->links[level] = link;
    }
    points->number = number;
}

static void derive(const struct key_generation *keys, const struct chain *chain, enum secret_use use,
                   uint8_t secret[32])
{
    uint8_t message[1 + SALT_BYTES] = {(uint8_t)use};
    memcpy(message + 1, chain->bytes + SALT_AT, SALT_BYTES);
    crypto_generichash(secret, 32, message, sizeof message, keys->chain_secret, sizeof keys->chain_secret);
}

/* A nonce comes round again only for the same salt and number, and then the checkpoints are the same too. */
static void prepare_box(const struct key_generation *keys, const struct chain *chain,
                        uint8_t key[crypto_secretbox_KEYBYTES], uint8_t nonce[crypto_secretbox_NONCEBYTES])
{
    derive(keys, chain, USE_CHECKPOINTS, key);
    memset(nonce, 0, crypto_secretbox_NONCEBYTES);
    memcpy(nonce, chain->bytes, SEALED_AT);
}

static void seal(const struct key_generation *keys, struct checkpoints *points, struct chain *chain)
{
    chain->bytes[NUMBER_AT] = (uint8_t)(points->number >> 8);
    chain->bytes[NUMBER_AT + 1] = (uint8_t)points->number;
    uint8_t key[crypto_secretbox_KEYBYTES];
    uint8_t nonce[crypto_secretbox_NONCEBYTES];
    prepare_box(keys, chain, key, nonce);
    crypto_secretbox_easy(chain->bytes + SEALED_AT, (const uint8_t *)points->links, sizeof points->links,
                          nonce, key);
    sodium_memzero(key, sizeof key);
    sodium_memzero(points, sizeof *points);
}

static bool unseal(const struct key_generation *keys, const struct chain *chain, struct checkpoints *points)
{
    points->number = (unsigned)chain->bytes[NUMBER_AT] << 8 | chain->bytes[NUMBER_AT + 1];
    uint8_t key[crypto_secretbox_KEYBYTES];
    uint8_t nonce[crypto_secretbox_NONCEBYTES];
    prepare_box(keys, chain, key, nonce);
    int status = crypto_secretbox_open_easy((uint8_t *)points->links, chain->bytes + SEALED_AT, SEALED_BYTES,
                                            nonce, key);
    sodium_memzero(key, sizeof key);
    return status == 0;
}

void chain_create(const struct key_generation *keys, struct chain *chain, struct link *commitment)
{
    chain->bytes[0] = CHAIN_FORMAT;
    randombytes_buf(chain->bytes + SALT_AT, SALT_BYTES);
    struct checkpoints points = {0};
    derive(keys, chain, USE_LAST_LINK, points.links[CHECKPOINTS - 1].bytes);
    move_checkpoints(&points, 1);
    *commitment = link_before(&points.links[0]);
    seal(keys, &points, chain);
}

bool chain_link(const struct key_generation *keys, struct chain *chain, unsigned number, struct link *link)
{
    struct checkpoints points;
    if (number < 1 || number > CHAIN_LENGTH || chain->bytes[0] != CHAIN_FORMAT ||
        !unseal(keys, chain, &points))
        return false;
    move_checkpoints(&points, number);
    *link = points.links[0];
    seal(keys, &points, chain);
    return true;
}
