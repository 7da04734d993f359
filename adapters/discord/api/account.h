/* The bot's account at Discord: how the operator's settings reach it, and what Discord says of it. */
#pragma once

#include "adapters/discord/api/rest.h"
#include "common/settings.h"

#define DISCORD_API "https://discord.com/api/v10"
/* Discord refuses a bot whose user agent has another form. */
#define DISCORD_USER_AGENT "DiscordBot (chancellor, " CHANCELLOR_VERSION ")"

extern const struct setting discord_settings[];

/* What to do about a refused token. */
extern const char token_cure[];

/* These point into the settings. */
struct http_settings account_http_settings(const struct settings *settings);
struct rest_settings account_rest_settings(const struct settings *settings);

struct account {
    uint64_t application, bot; /* 0 if the answer was not an application */
    const char *name;
    bool reads_content;
    bool has_endpoint; /* Discord then sends interactions there, and none over the Gateway */
    int64_t guilds;    /* -1 if unknown */
};

#define ACCOUNT_ROUTE "GET /applications/@me"
/* Reads the answer to that. The name points into it. */
struct account account_read(const struct rest_reply *reply);

/* The link that adds the bot to a server. The caller frees it. */
char *account_invite(const struct account *account);

/* Whether discord.allow lists that server, or is not set. */
bool account_allows(const struct settings *settings, uint64_t guild);
