/* Which of the bot's shards this daemon serves, and which servers those carry. */
#pragma once

#include <stdint.h>

#include "adapters/share.h"
#include "common/settings.h"

enum { MOST_SHARDS = 4096 };

/* The check of discord.own_shards. */
const char *sharding_check(const char *value);
bool sharding_read(const struct settings *settings, struct share *share, struct problem *problem);
/* `guild` is 0 for a direct chat. */
bool sharding_has_guild(const struct share *share, uint64_t guild);
