#include "adapters/discord/talk.h"

#include "adapters/discord/snowflake.h"
#include "common/strings.h"

enum { TYPE_PLAIN = 0, TYPE_REPLY = 19 };

const char *talk_words(struct json_object *message)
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

bool talk_is_command(const struct bot *bot, uint64_t guild, const char *words)
{
    return after_our_name(bot, guild, words) || after_command_prefix(words);
}

struct arrival *talk_arrival(struct bot *bot, struct place place, struct json_object *message)
{
    struct json_object *author = json_get_object(message, "author"),
                       *member = json_get_object(message, "member");
    struct arrival *arrival = arrival_new(bot, snowflake_get(message, "id"), place, author, member);
    struct incoming *incoming = &arrival->message;
    const char *words = talk_words(message), *addressed = after_our_name(bot, place.guild, words);
    incoming->kind = addressed ? INCOMING_COMMAND : INCOMING_TALK;
    incoming->is_moderator =
        PERMITS_MODERATING &
        guilds_permissions(&bot->guilds, place, snowflake_get(author, "id"), json_get_array(member, "roles"));
    incoming->reply_to = snowflake_name(
        &arrival->arena, snowflake_get(json_get_object(message, "message_reference"), "message_id"));
    arrival_set_text(arrival, addressed ? addressed : words, json_get_array(message, "mentions"));
    return arrival;
}
