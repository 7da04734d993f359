/* The part of a network that one daemon serves. Daemons that share a database may divide its shards. */
#pragma once

#include <stdbool.h>

struct share {
    int first, last, count; /* shards, from 0 */
    char account[256];      /* the bot's identity, if the settings give it; never a secret */
    /* NULL if the network has no shards. Chats with one person are on shard 0. */
    int (*shard_of)(const char *community, const char *channel, int count);
};

static inline bool share_is_whole(const struct share *share)
{
    return share->first == 0 && share->last == share->count - 1;
}

static inline bool share_has(const struct share *share, int shard)
{
    return shard >= share->first && shard <= share->last;
}
