/* A roll: a link that the players could not know, mixed with a message id that the host could not know. */
#pragma once

#include "daemon/dice/chain.h"

enum { ROLL_DIGEST_BYTES = 32, ROLL_MOST_DICE = 2 };

struct roll {
    size_t count;
    uint8_t faces[ROLL_MOST_DICE]; /* in the order read; 0 where there is no die */
    struct link link;
};

/* Makes roll `number` of a game (from 1; a lot is a roll of one die). `message` is the NETWORK:ID, unescaped,
 * of the seed or of the message that finished the last human turn. It fails, and changes the chain, as
 * chain_link() does. */
bool roll_make(const struct key_generation *keys, struct chain *chain, unsigned number, const char *message,
               size_t count, struct roll *roll);

/* These two take the message as the record spells it: see line_escape() and line_id(). */
void roll_digest(const struct link *link, const char *spelled_message, uint8_t digest[ROLL_DIGEST_BYTES]);
struct roll roll_of(const struct link *link, const char *spelled_message, size_t count);
