#include "adapters/discord/incoming/departures.h"

#include "adapters/discord/api/snowflake.h"
#include "common/log.h"
#include "common/moment.h"
#include "common/strings.h"

struct departure {
    struct bot *bot;
    uint64_t guild;
};

static void tell_host(struct bot *bot, uint64_t guild)
{
    struct batch *batch = batch_new();
    const char *community = snowflake_name(&batch->arena, guild);
    batch_add_message(batch,
                      &(struct incoming){
                          .kind = INCOMING_REMOVED,
                          .id = arena_format(&batch->arena, "%s-removed-%" PRId64, community, wall_time()),
                          .community = community,
                          .channel = community,
                          .text = "",
                      });
    bot_submit(bot, batch);
}

void departures_notice(struct bot *bot, const char *event, struct json_object *data)
{
    uint64_t guild = same_text(event, "GUILD_DELETE") ? snowflake_get(data, "id") : 0;
    /* An outage is announced by the same event. */
    if (!guild || json_get_flag(data, "unavailable")) return;
    log_info("discord: no longer in server %" PRIu64, guild);
    tell_host(bot, guild);
}

static void on_left(void *context, const struct rest_reply *reply)
{
    struct departure *departure = context;
    if (reply->ok || reply->status == 404)
        tell_host(departure->bot, departure->guild);
    else
        log_warning("discord: cannot leave server %" PRIu64 ": %s", departure->guild, reply->error);
}

void departures_leave(struct bot *bot, uint64_t guild)
{
    if (!guild) return;
    struct snowflake_text id = snowflake_text(guild);
    struct departure *departure = table_get(&bot->departures, id.text);
    if (!departure) table_put(&bot->departures, id.text, departure = allocate(1, sizeof *departure));
    *departure = (struct departure){bot, guild};
    rest_call(bot->rest,
              &(struct rest_request){.route = "DELETE /users/@me/guilds/{}", .arguments = {id.text}}, on_left,
              departure);
}
