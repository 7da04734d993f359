/* A Discord channel's messages, as any bot that can see it reads them. */
#include "adapters/archive.h"

#include <string.h>

#include "adapters/discord/api/account.h"
#include "adapters/discord/api/snowflake.h"
#include "common/moment.h"
#include "common/strings.h"

enum { PAGE_SIZE = 100, SNOWFLAKE_TIME_SHIFT = 22 };

/* A turn can be ignored for as long as the longest clock allows. */
#define READ_PAST_LAST_TURN (15 * DAY)

/* An id, or the link that Copy Link gives for a channel or a message. */
static const char *read_channel(struct arena *arena, const char *typed)
{
    const char *link = strstr(typed, "discord.com/channels/"), *named = after_prefix(typed, "discord:");
    if (link) link = strchr(link + strlen("discord.com/channels/"), '/');
    const char *id = link ? arena_bytes(arena, link + 1, strcspn(link + 1, "/")) : named ? named : typed;
    return snowflake_read(id) ? id : NULL;
}

static void add(struct archive_reader *reader, struct archived_message message)
{
    uint64_t id = snowflake_read(message.id);
    message.order = (int64_t)id;
    message.time = snowflake_time(id);
    archive_add(reader, message);
}

static void add_message(struct archive_reader *reader, const char *channel, struct json_object *message)
{
    struct json_object *interaction = json_get_object(message, "interaction_metadata");
    const char *text = json_get_text(message, "content"), *pressed = json_get_text(interaction, "id");
    /* Without the Message Content intent a message comes with neither words nor files. */
    bool is_withheld = same_text(text, "") && json_count(json_get_array(message, "attachments")) == 0;
    add(reader,
        (struct archived_message){
            .id = json_get_text(message, "id"),
            .sender = json_get_text(json_get_object(message, "author"), "id"),
            .channel = channel,
            .text = is_withheld || json_get_text(message, "edited_timestamp") ? NULL : text,
            .reply_to = pressed ? pressed
                                : json_get_text(json_get_object(message, "message_reference"), "message_id"),
        });
    add(reader, (struct archived_message){.id = pressed,
                                          .sender = json_get_text(json_get_object(interaction, "user"), "id"),
                                          .channel = channel,
                                          .text = ""});
}

static bool read_page(struct archive_reader *reader, const char *channel, const char **cursor)
{
    uint64_t before = snowflake_read(*cursor), newest = snowflake_named(reader->newest_wanted);
    if (!before && newest) before = newest + ((uint64_t)READ_PAST_LAST_TURN << SNOWFLAKE_TIME_SHIFT);
    const char *path = arena_format(reader->arena, "/channels/%s/messages?limit=%d%s%s", channel, PAGE_SIZE,
                                    before ? "&before=" : "", before ? snowflake_text(before).text : "");
    struct json_object *page = archive_get(reader, path);
    if (!page) return false;
    size_t count = json_count(page);
    for (size_t i = 0; i < count; i++)
        add_message(reader, channel, json_item(page, i));
    *cursor = count < PAGE_SIZE
                  ? NULL
                  : arena_string(reader->arena, json_get_text(json_item(page, count - 1), "id"));
    json_object_put(page);
    return true;
}

static int64_t date_of(const char *id)
{
    return snowflake_named(id) ? snowflake_time(snowflake_named(id)) : 0;
}

const struct archive_source discord_archive = {
    .network = "discord",
    .usual_server = DISCORD_API,
    .authorization = "Bot",
    .user_agent = DISCORD_USER_AGENT,
    .read_channel = read_channel,
    .read_page = read_page,
    .date_of = date_of,
    .how_to_confirm = "with Copy Message ID on that turn in their direct chat with the bot. A tap, a slash "
                      "command or a deleted message has none to copy, so they can only vouch for its date",
};
