#include "adapters/discord/incoming/typed_message.h"

#include "adapters/discord/api/snowflake.h"
#include "common/strings.h"

enum { TYPE_PLAIN = 0, TYPE_REPLY = 19 };

const char *typed_text(struct json_object *message)
{
    struct json_object *author = json_get_object(message, "author");
    int64_t type = json_get_integer(message, "type", TYPE_PLAIN);
    if (type != TYPE_PLAIN && type != TYPE_REPLY) return NULL;
    if (!snowflake_get(author, "id") || json_get_flag(author, "bot") || json_get_text(message, "webhook_id"))
        return NULL;
    const char *content = json_get_text(message, "content");
    return content && *content ? content : NULL;
}

/* What follows a leading mention of the bot or of its own role, or NULL. */
static const char *after_our_name(const struct bot *bot, uint64_t guild, const char *words)
{
    const char *at = after_prefix(skip_spaces(words), "<@");
    if (!at) return NULL;
    uint64_t ours = *at == '&' ? guilds_bot_role(&bot->guilds, guild) : bot->guilds.bot;
    at = after_prefix(at + (*at == '!' || *at == '&'), snowflake_text(ours).text);
    return ours && at && *at == '>' ? skip_spaces(at + 1 + (at[1] == ':' || at[1] == ',')) : NULL;
}

bool typed_is_command(const struct bot *bot, uint64_t guild, const char *words)
{
    return after_our_name(bot, guild, words) || after_command_prefix(words);
}

void typed_read(struct discord_incoming *pending, struct place place, struct json_object *message)
{
    const struct bot *bot = pending->bot;
    struct json_object *author = json_get_object(message, "author"),
                       *member = json_get_object(message, "member");
    struct incoming *incoming = &pending->message;
    const char *words = typed_text(message), *addressed = after_our_name(bot, place.guild, words);
    incoming->kind = addressed ? INCOMING_COMMAND : INCOMING_TALK;
    incoming->is_moderator =
        PERMISSIONS_MODERATING &
        guilds_permissions(&bot->guilds, place, snowflake_get(author, "id"), json_get_array(member, "roles"));
    incoming->moderates_only_channel =
        incoming->is_moderator && !guilds_is_moderator(&bot->guilds, place.guild, snowflake_get(author, "id"),
                                                       json_get_array(member, "roles"));
    incoming->reply_to = snowflake_name(
        &pending->arena, snowflake_get(json_get_object(message, "message_reference"), "message_id"));
    discord_incoming_set_text(pending, addressed ? addressed : words, json_get_array(message, "mentions"));
}
