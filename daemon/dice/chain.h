/* A game's hash chain. Link 2048 is secret, each link is the hash of the next, and link 0 is the commitment.
 * Roll k (a lot counts as one) reveals link k. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "daemon/dice/keyring.h"

enum { CHAIN_LENGTH = 2048, LINK_BYTES = 32, CHAIN_BYTES = 419 };

struct link {
    uint8_t bytes[LINK_BYTES];
};

/* What the host stores with a game: a salt and encrypted checkpoints, laid out byte by byte (see
 * docs/contributors/record.md). Without the chain secret it foretells nothing. */
struct chain {
    uint8_t bytes[CHAIN_BYTES];
};

/* Makes a chain from a fresh random salt. Takes about a millisecond. */
void chain_create(const struct key_generation *keys, struct chain *chain, struct link *commitment);

/* Finds link `number`, from 1 to CHAIN_LENGTH, and moves the chain's checkpoints up to it. Store the chain
 * again afterwards: the next link then costs six hashes on average. An older copy gives the same links, only
 * more slowly. Fails, changing nothing, if the number is out of range, the chain is damaged, or `keys` is not
 * the generation that made it. */
bool chain_link(const struct key_generation *keys, struct chain *chain, unsigned number, struct link *link);

/* The link that comes before `link` in any chain. */
struct link link_before(const struct link *link);

bool link_follows(const struct link *link, const struct link *previous);

/* Returned by value, so that it can stand in a call: printf("%s", link_text(&link).hex). */
struct link_text {
    char hex[2 * LINK_BYTES + 1];
};

struct link_text link_text(const struct link *link);
