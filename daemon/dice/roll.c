#include "daemon/dice/roll.h"

#include <assert.h>
#include <sodium.h>
#include <string.h>

#include "daemon/dice/faces.h"
#include "daemon/dice/lines.h"

static void hash_line(crypto_hash_sha256_state *hash, const char *line)
{
    crypto_hash_sha256_update(hash, (const uint8_t *)line, strlen(line));
    crypto_hash_sha256_update(hash, (const uint8_t *)"\n", 1);
}

void roll_digest(const struct link *link, const char *spelled_message, uint8_t digest[ROLL_DIGEST_BYTES])
{
    crypto_hash_sha256_state hash;
    crypto_hash_sha256_init(&hash);
    hash_line(&hash, "chancellor roll 1");
    hash_line(&hash, link_text(link).hex);
    hash_line(&hash, spelled_message);
    crypto_hash_sha256_final(&hash, digest);
}

struct roll roll_of(const struct link *link, const char *spelled_message, size_t count)
{
    assert(count <= ROLL_MOST_DICE);
    uint8_t digest[ROLL_DIGEST_BYTES];
    roll_digest(link, spelled_message, digest);
    struct roll roll = {.count = count, .link = *link};
    dice_faces(digest, count, roll.faces);
    return roll;
}

bool roll_make(const struct key_generation *keys, struct chain *chain, unsigned number, const char *message,
               size_t count, struct roll *roll)
{
    struct link link;
    if (!chain_link(keys, chain, number, &link)) return false;
    struct buffer spelled = {0};
    line_escape(&spelled, message);
    *roll = roll_of(&link, buffer_text(&spelled), count);
    buffer_free(&spelled);
    return true;
}
