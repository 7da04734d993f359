#include "adapters/discord/api/account.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/discord/api/guilds.h"
#include "adapters/discord/api/sharding.h"
#include "adapters/discord/api/snowflake.h"
#include "adapters/http/url.h"
#include "common/strings.h"

/* An application has the first once it is verified, and the second until then. */
enum { FLAG_MESSAGE_CONTENT = 1 << 18, FLAG_MESSAGE_CONTENT_LIMITED = 1 << 19 };

const char token_cure[] =
    "press Reset Token on the developer portal's Bot page, and put the new one in discord.token";

/* People often paste the token with "Bot " before it. */
static const char *bare_token(const char *value)
{
    const char *rest = after_prefix_any_case(value, "Bot ");
    return skip_spaces(rest ? rest : value);
}

static const char *check_token(const char *value)
{
    for (const char *at = bare_token(value); *at; at++)
        if (!isgraph((unsigned char)*at) || *at == '"' || *at == '\'')
            return "the bot's token alone, with no quotes or spaces";
    return NULL;
}

static const char *check_api(const char *value)
{
    return url_classify(value) == URL_INVALID ? "a URL such as https://discord.com/api/v10" : NULL;
}

#define SEPARATORS ", \t"

static const char *check_allow(const char *value)
{
    bool is_list = !value[strspn(value, "0123456789" SEPARATORS)] && value[strspn(value, SEPARATORS)];
    return is_list ? NULL : "server ids, separated by commas";
}

bool account_allows(const struct settings *settings, uint64_t guild)
{
    const char *list = settings_text(settings, "discord.allow");
    if (!list) return true;
    for (char *end; *(list += strspn(list, SEPARATORS)); list = end)
        if (strtoull(list, &end, 10) == guild) return true;
    return false;
}

const struct setting discord_settings[] = {
    {.key = "token", .kind = SETTING_SECRET, .check = check_token},
    {.key = "api", .kind = SETTING_TEXT, .initial = DISCORD_API, .check = check_api},
    {.key = "allow", .kind = SETTING_TEXT, .check = check_allow},
    {.key = "shards", .kind = SETTING_INTEGER, .initial = "0", .least = 0, .most = MOST_SHARDS},
    {.key = "own_shards", .kind = SETTING_TEXT, .check = sharding_check},
    {.key = "requests_per_second", .kind = SETTING_INTEGER, .initial = "50", .least = 1, .most = 100000},
    {.key = "ca_file", .kind = SETTING_TEXT, .check = http_check_ca_file},
    {.key = "allow_plain_http", .kind = SETTING_SWITCH, .initial = "off"},
    {0},
};

struct http_settings account_http_settings(const struct settings *settings)
{
    return (struct http_settings){
        .ca_file = settings_text(settings, "discord.ca_file"),
        .user_agent = DISCORD_USER_AGENT,
        .allow_plain_http = settings_switch(settings, "discord.allow_plain_http"),
    };
}

struct rest_settings account_rest_settings(const struct settings *settings)
{
    return (struct rest_settings){
        .api = settings_text(settings, "discord.api"),
        .token = bare_token(settings_text(settings, "discord.token")),
        .requests_per_second = (size_t)settings_integer(settings, "discord.requests_per_second"),
    };
}

struct account account_read(const struct rest_reply *reply)
{
    struct json_object *body = reply->ok ? reply->body : NULL, *bot = json_get_object(body, "bot");
    const char *name = json_get_text(bot, "username"),
               *endpoint = json_get_text(body, "interactions_endpoint_url");
    return (struct account){
        .application = snowflake_get(body, "id"),
        .bot = snowflake_get(bot, "id"),
        .name = name ? name : "a bot",
        .reads_content =
            json_get_integer(body, "flags", 0) & (FLAG_MESSAGE_CONTENT | FLAG_MESSAGE_CONTENT_LIMITED),
        .has_endpoint = endpoint && *endpoint,
        .guilds = json_get_integer(body, "approximate_guild_count", -1),
    };
}

char *account_invite(const struct account *account)
{
    return format_string("https://discord.com/oauth2/authorize?client_id=%" PRIu64
                         "&scope=bot+applications.commands&permissions=%" PRIu64,
                         account->application, PERMISSIONS_WANTED);
}
