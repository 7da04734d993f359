#include "adapters/discord/incoming/arrivals.h"

#include <stdlib.h>

#include "adapters/discord/api/account.h"
#include "adapters/discord/api/snowflake.h"
#include "adapters/discord/incoming/departures.h"
#include "adapters/discord/incoming/typed_message.h"
#include "common/log.h"
#include "common/moment.h"
#include "common/strings.h"
#include "common/wording.h"

#define SINCE_STATE "greets since"
/* A greeting any later would puzzle people. It also spares the host hearing of every server at every start.
 */
#define LATEST_GREETING (2 * DAY)

enum { TYPE_TEXT_CHANNEL = 0, TYPE_SLASH_COMMAND = 2, DIRECT_CHATS_REMEMBERED = 4096 };

struct arrivals {
    struct bot *bot;
    int64_t since;
    struct table direct_chats; /* a set: those that the host has been told of */
};

static void on_since(void *context, const struct state_entry *entries, size_t count)
{
    struct arrivals *arrivals = context;
    struct batch *batch = batch_new();
    const char *stored = count ? arena_bytes(&batch->arena, entries->value.data, entries->value.length) : "";
    if (read_integer(stored, 0, INT64_MAX, &arrivals->since)) {
        batch_free(batch);
        return;
    }
    arrivals->since = wall_time();
    batch_put_state(batch, SINCE_STATE,
                    bytes_of_text(arena_format(&batch->arena, "%" PRId64, arrivals->since)));
    arrivals->bot->port->submit(arrivals->bot->port, batch);
}

struct arrivals *arrivals_new(struct bot *bot)
{
    struct arrivals *arrivals = allocate(1, sizeof *arrivals);
    arrivals->bot = bot;
    bot->port->load_state(bot->port, SINCE_STATE, on_since, arrivals);
    return arrivals;
}

void arrivals_free(struct arrivals *arrivals)
{
    table_free(&arrivals->direct_chats, NULL);
    free(arrivals);
}

static bool is_new(const struct arrivals *arrivals, int64_t began)
{
    return began >= arrivals->since && wall_time() - began < LATEST_GREETING;
}

/* `began` tells this arrival from an earlier one in the same place. */
static void tell_host(struct bot *bot, struct place place, int64_t began)
{
    struct batch *batch = batch_new();
    struct arena *arena = &batch->arena;
    struct buffer lacking = {.arena = arena};
    permissions_add_lines(&lacking, PERMISSIONS_WANTED & ~guilds_bot_permissions(&bot->guilds, place));
    const char *community = snowflake_name(arena, place.guild ? place.guild : place.channel);
    batch_add_message(batch, &(struct incoming){
                                 .kind = INCOMING_ADDED,
                                 .id = arena_format(arena, "%s-added-%" PRId64, community, began),
                                 .community = community,
                                 .channel = snowflake_name(arena, place.channel),
                                 .is_direct = !place.guild,
                                 .text = plain_words(arena, default_language(), buffer_text(&lacking)),
                             });
    bot_submit(bot, batch);
}

/* Of those that the bot may write in, the channel for the server's own notices, or else the topmost. 0 if
 * none. */
static uint64_t channel_to_greet(const struct bot *bot, struct json_object *guild)
{
    struct json_object *channels = json_get_array(guild, "channels");
    uint64_t best = 0, needed = PERMISSION_VIEW | PERMISSION_SEND;
    int64_t best_position = INT64_MAX;
    for (size_t i = 0; i < json_count(channels); i++) {
        struct json_object *channel = json_item(channels, i);
        struct place place = {.guild = snowflake_get(guild, "id"), .channel = snowflake_get(channel, "id")};
        if (json_get_integer(channel, "type", -1) != TYPE_TEXT_CHANNEL ||
            (guilds_bot_permissions(&bot->guilds, place) & needed) != needed)
            continue;
        if (place.channel == snowflake_get(guild, "system_channel_id")) return place.channel;
        int64_t position = json_get_integer(channel, "position", 0);
        if (position >= best_position) continue;
        best = place.channel;
        best_position = position;
    }
    return best;
}

static void notice_guild(struct arrivals *arrivals, struct json_object *guild)
{
    uint64_t id = snowflake_get(guild, "id");
    int64_t joined = timestamp_read(json_get_text(guild, "joined_at"));
    bool is_allowed = account_allows(arrivals->bot->port->settings, id);
    /* Leaving cannot be undone, so a slip in the list must not cost the servers that the bot has long been
     * in. */
    if (!is_allowed && !is_new(arrivals, joined))
        log_warning("discord: server %" PRIu64 " is not in discord.allow, so nothing new can start there",
                    id);
    if (!is_new(arrivals, joined)) return;
    if (!is_allowed) {
        log_info("discord: leaving server %" PRIu64 ", which is not in discord.allow", id);
        departures_leave(arrivals->bot, id);
        return;
    }
    struct place place = {.guild = id, .channel = channel_to_greet(arrivals->bot, guild)};
    if (place.channel)
        tell_host(arrivals->bot, place, joined);
    else
        log_warning("discord: added to server %" PRIu64
                    ", where no channel gives the bot the View Channel and Send Messages permissions",
                    place.guild);
}

static void notice_direct_chat(struct arrivals *arrivals, uint64_t channel)
{
    struct table *told = &arrivals->direct_chats;
    if (!is_new(arrivals, snowflake_time(channel)) || table_get(told, snowflake_text(channel).text)) return;
    if (table_count(told) >= DIRECT_CHATS_REMEMBERED) table_free(told, NULL);
    table_put(told, snowflake_text(channel).text, arrivals);
    tell_host(arrivals->bot, (struct place){.channel = channel}, 0);
}

void arrivals_notice(struct arrivals *arrivals, const char *event, struct json_object *data)
{
    bool is_from_person =
        (same_text(event, "MESSAGE_CREATE") && typed_text(data)) ||
        (same_text(event, "INTERACTION_CREATE") && json_get_integer(data, "type", 0) == TYPE_SLASH_COMMAND);
    if (same_text(event, "GUILD_CREATE"))
        notice_guild(arrivals, data);
    else if (is_from_person && !snowflake_get(data, "guild_id"))
        notice_direct_chat(arrivals, snowflake_get(data, "channel_id"));
}
