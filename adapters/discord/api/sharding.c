#include "adapters/discord/api/sharding.h"

#include <stdio.h>
#include <string.h>

#include "adapters/discord/api/account.h"
#include "adapters/discord/api/snowflake.h"
#include "common/strings.h"

static bool read_range(const char *value, int *first, int *last)
{
    char text[32];
    if (snprintf(text, sizeof text, "%s", value) >= (int)sizeof text) return false;
    char *dash = strchr(text, '-');
    if (dash) *dash = '\0';
    int64_t from = 0, to = 0;
    if (!read_integer(trim_spaces(text), 0, MOST_SHARDS - 1, &from) ||
        !read_integer(trim_spaces(dash ? dash + 1 : text), from, MOST_SHARDS - 1, &to))
        return false;
    *first = (int)from;
    *last = (int)to;
    return true;
}

const char *sharding_check(const char *value)
{
    int first = 0, last = 0;
    return read_range(value, &first, &last) ? NULL : "a shard's number, or a range such as 0-3";
}

/* Discord's formula for the shard that carries a guild. */
static int shard_of_guild(uint64_t guild, int count)
{
    return (int)((guild >> 22) % (uint64_t)count);
}

static int shard_of(const char *community, const char *channel, int count)
{
    return same_text(community, channel) ? 0 : shard_of_guild(snowflake_named(community), count);
}

bool sharding_has_guild(const struct share *share, uint64_t guild)
{
    return share_has(share, shard_of_guild(guild, share->count));
}

bool sharding_read(const struct settings *settings, struct share *share, struct problem *problem)
{
    int count = (int)settings_integer(settings, "discord.shards");
    /* When Discord chooses the number of shards, one daemon serves them all. */
    *share = (struct share){.count = count ? count : 1, .last = count ? count - 1 : 0, .shard_of = shard_of};

    /* A token begins with the bot's id, which is public. */
    const char *token = account_rest_settings(settings).token, *dot = strchr(token, '.');
    if (dot) snprintf(share->account, sizeof share->account, "%.*s", (int)(dot - token), token);

    const char *own = settings_text(settings, "discord.own_shards");
    if (!own) return true;
    if (!count) return problem_set(problem, "discord.own_shards needs discord.shards, the number in all");
    if (read_range(own, &share->first, &share->last) && share->last < count) return true;
    return problem_set(problem, "discord.own_shards is %s, but the shards are numbered from 0 to %d", own,
                       count - 1);
}
