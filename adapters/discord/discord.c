/* The Discord network: starting and stopping its parts, and telling the host when nothing is going unread. */
#include <stdlib.h>

#include "adapters/alarm.h"
#include "adapters/archive.h"
#include "adapters/discord/api/account.h"
#include "adapters/discord/api/interaction_response.h"
#include "adapters/discord/api/sharding.h"
#include "adapters/discord/api/snowflake.h"
#include "adapters/discord/doctor.h"
#include "adapters/discord/gateway/gateway.h"
#include "adapters/discord/incoming/arrivals.h"
#include "adapters/discord/incoming/departures.h"
#include "adapters/discord/incoming/history_catch_up.h"
#include "adapters/discord/incoming/interactions.h"
#include "adapters/discord/outgoing/delivery.h"
#include "adapters/http/backoff.h"
#include "adapters/http/health.h"
#include "adapters/http/url.h"
#include "common/crash_guard.h"
#include "common/log.h"
#include "common/moment.h"
#include "common/strings.h"

#define PROBE_EVERY (30 * SECOND)
/* Probes count toward the Gateway's 120 payloads a minute. */
#define LEAST_PROBE_GAP (750)
#define PROBE_GAP_IN_OUTAGE (2 * SECOND)
/* No player can make it fail, as they can a channel's routes. */
#define PROBE_ROUTE "GET /users/@me"

struct discord {
    struct bot bot; /* first, so that a pointer to it is also a pointer to this struct */
    struct http_settings http;
    struct gateway *gateway; /* NULL until Discord has described the account */
    bool is_connected, is_winding_down;

    struct alarm *retry; /* of the step of starting that failed */
    struct backoff backoff;

    struct alarm *probe;
    int64_t probed_at;
    bool is_probing_rest, is_rest_down;
};

static void wind_down(void *adapter)
{
    struct discord *discord = adapter;
    discord->is_winding_down = true;
    discord->is_connected = false;
    if (discord->gateway) gateway_stop(discord->gateway);
    if (discord->bot.history) history_stop(discord->bot.history);
}

static void on_fail(void *context, const char *why)
{
    struct discord *discord = context;
    struct port *port = discord->bot.port;
    if (why)
        log_error("discord: stopped: %s", why);
    else
        log_error("discord: stopped, because Discord refuses the token; %s", token_cure);
    wind_down(discord);
    port->cut_off(port);
    port->give_up(port);
}

static void on_token_refused(void *context)
{
    on_fail(context, NULL);
}

static void note_rest_down(struct discord *discord)
{
    if (!discord->is_rest_down)
        log_warning("discord: its API is failing, so clocks stand still until it works");
    discord->is_rest_down = true;
    discord->bot.port->cut_off(discord->bot.port);
    alarm_set(discord->probe, PROBE_GAP_IN_OUTAGE);
}

static void on_rest_probed(void *context, const struct rest_reply *reply)
{
    struct discord *discord = context;
    discord->is_probing_rest = false;
    if (!discord->is_connected) return;
    if (reply->status == 429 && !rest_is_failing(discord->bot.rest)) {
        alarm_set(discord->probe, reply->retry_after);
    } else if (!reply->ok || steady_time() - discord->probed_at > SLOWEST_PROBE ||
               rest_is_failing(discord->bot.rest)) {
        note_rest_down(discord);
    } else {
        if (discord->is_rest_down) log_info("discord: its API works again");
        discord->is_rest_down = false;
        gateway_probe(discord->gateway);
    }
}

/* The Gateway's heartbeats go on during an outage of the API, when nobody can send a move. So both must
 * answer, and the Gateway last, since that shows that nothing is unread. */
static void probe(void *context)
{
    struct discord *discord = context;
    int64_t wait = discord->probed_at + LEAST_PROBE_GAP - steady_time();
    if (!discord->is_connected || discord->is_probing_rest) return;
    if (wait > 0) {
        alarm_set(discord->probe, wait);
        return;
    }
    discord->probed_at = steady_time();
    discord->is_probing_rest = true;
    rest_call(discord->bot.rest, &(struct rest_request){.route = PROBE_ROUTE, .is_probe = true},
              on_rest_probed, discord);
}

static void on_rest_fault(void *context)
{
    struct discord *discord = context;
    if (!discord->is_connected || discord->is_rest_down) return;
    if (rest_is_failing(discord->bot.rest))
        note_rest_down(discord);
    else
        alarm_set(discord->probe, 0);
}

static void on_probed(void *context)
{
    struct discord *discord = context;
    struct bot *bot = &discord->bot;
    if (discord->is_rest_down) return;
    if (!history_catch_up(bot->history)) {
        probe(discord);
        return;
    }
    struct batch *batch = batch_new();
    history_save(bot->history, batch);
    history_end_restore(bot->history, batch);
    batch->caught_up = true;
    bot->port->submit(bot->port, batch);
    alarm_set(discord->probe, PROBE_EVERY);
}

static void on_connected(void *context, bool is_connected)
{
    struct discord *discord = context;
    discord->is_connected = is_connected;
    discord->bot.slash.prefix_works = gateway_reads_content(discord->gateway);
    if (is_connected)
        probe(discord);
    else
        discord->bot.port->cut_off(discord->bot.port);
}

static void take_event(struct bot *bot, const char *event, struct json_object *data)
{
    if (same_text(event, "INTERACTION_CREATE")) {
        arrivals_notice(bot->arrivals, event, data);
        interactions_take(bot->interactions, data);
        return;
    }
    if (same_text(event, "READY")) bot->guilds.bot = snowflake_get(json_get_object(data, "user"), "id");
    guilds_notice(&bot->guilds, event, data);
    arrivals_notice(bot->arrivals, event, data);
    departures_notice(bot, event, data);
    history_notice(bot->history, event, data);
}

/* Discord describes every server again at each start, so one that crashes the daemon would do so for ever. */
static void on_dispatch(void *context, const char *event, struct json_object *data)
{
    const char *id = json_get_text(data, "id");
    if (!event || !id) {
        take_event(context, event, data);
        return;
    }
    struct crash_guard guard;
    if (crash_guard_enter(&guard, event, id))
        take_event(context, event, data);
    else
        log_error("discord: the event %s has crashed the daemon twice, and is skipped", guard.name);
    crash_guard_leave(&guard);
}

static void on_stored(void *context)
{
    struct bot *bot = context;
    bot->unstored--;
    history_resume(bot->history);
}

static void retry_later(struct discord *discord, const char *what, const struct rest_reply *reply)
{
    int64_t wait = reply->retry_after + backoff_next_ms(&discord->backoff);
    log_warning("discord: cannot %s: %s; trying again in %.0f s", what,
                reply->ok ? "the answer is not Discord's" : reply->error, (double)wait / SECOND);
    alarm_set(discord->retry, wait);
}

static void on_registered(void *context, const struct rest_reply *reply)
{
    struct discord *discord = context;
    if (reply->ok)
        slash_learn(&discord->bot.slash, reply->body);
    else if (reply->retry_after)
        retry_later(discord, "register the slash commands", reply);
    else
        log_error("discord: the slash commands were refused: %s", reply->error);
}

static void call_on_commands(struct discord *discord, const char *route, struct json_object *body,
                             rest_callback *done)
{
    struct snowflake_text application = snowflake_text(discord->bot.application);
    struct rest_request request = {.route = route, .arguments = {application.text}, .body = body};
    rest_call(discord->bot.rest, &request, done, discord);
}

static void on_commands_listed(void *context, const struct rest_reply *reply)
{
    struct discord *discord = context;
    if (reply->ok)
        call_on_commands(discord, "PUT /applications/{}/commands",
                         slash_describe(&discord->bot.slash, reply->body), on_registered);
    else
        on_registered(discord, reply);
}

/* Discord counts only new commands against its daily limit, so they are simply put at every start. */
static void register_commands(struct discord *discord)
{
    call_on_commands(discord, "GET /applications/{}/commands?with_localizations=true", NULL,
                     on_commands_listed);
}

static void open_gateway(struct discord *discord, const struct account *account)
{
    struct port *port = discord->bot.port;
    struct gateway_settings settings = {
        .http = &discord->http,
        .token = account_rest_settings(port->settings).token,
        .shards = (int)settings_integer(port->settings, "discord.shards"),
        .share = &port->share,
        .reads_content = account->reads_content,
        .context = discord,
        .dispatch = on_dispatch,
        .connected = on_connected,
        .probed = on_probed,
        .fail = on_fail,
    };
    discord->gateway = gateway_new(port->loop, discord->bot.rest, &settings);
}

static void on_account(void *context, const struct rest_reply *reply)
{
    struct discord *discord = context;
    struct bot *bot = &discord->bot;
    struct account account = account_read(reply);
    if (discord->is_winding_down) return;
    if (!account.application) {
        retry_later(discord, "reach Discord", reply);
        return;
    }
    char *invite = account_invite(&account);
    log_info("discord: signed in as %s; add it to a server with %s", account.name, invite);
    free(invite);
    if (account.has_endpoint)
        log_warning("discord: no slash command or button will work until Interactions Endpoint URL is "
                    "cleared in the developer portal");
    bot->application = account.application;
    bot->guilds.bot = account.bot;
    bot->slash.prefix_works = account.reads_content;
    register_commands(discord);
    open_gateway(discord, &account);
    deliveries_begin(bot->deliveries);
}

static void go_on_starting(void *context)
{
    struct discord *discord = context;
    if (discord->is_winding_down) return;
    if (discord->gateway)
        register_commands(discord);
    else
        rest_call(discord->bot.rest, &(struct rest_request){.route = ACCOUNT_ROUTE}, on_account, discord);
}

static void on_restored_state(void *context, const struct state_entry *entries, size_t count)
{
    (void)entries;
    struct discord *discord = context;
    if (count > 0) history_mark_restored(discord->bot.history);
    go_on_starting(discord);
}

static void on_state(void *context, const struct state_entry *entries, size_t count)
{
    struct discord *discord = context;
    discord->bot.history = history_new(&discord->bot, entries, count);
    discord->bot.port->load_state(discord->bot.port, RESTORED_STATE, on_restored_state, discord);
}

static void *start(struct port *port, struct problem *problem)
{
    struct http_settings http = account_http_settings(port->settings);
    struct rest_settings rest = account_rest_settings(port->settings);
    if (url_classify(rest.api) == URL_PLAIN && !http.allow_plain_http) {
        problem_set(
            problem,
            "discord.api would send the token unencrypted; use https, or set discord.allow_plain_http");
        return NULL;
    }
    struct discord *discord = allocate(1, sizeof *discord);
    struct bot *bot = &discord->bot;
    rest.refused = on_token_refused;
    rest.faulted = on_rest_fault;
    rest.context = discord;
    discord->http = http;
    discord->retry = alarm_new(port->loop, go_on_starting, discord);
    discord->backoff = (struct backoff){.first_ms = SECOND, .longest_ms = 2 * MINUTE};
    discord->probe = alarm_new(port->loop, probe, discord);
    *bot = (struct bot){.port = port, .slash = {.commands = port->commands}, .on_stored = on_stored};
    bot->http = http_client_new(port->loop, &http);
    bot->rest = rest_new(port->loop, bot->http, &rest);
    bot->responses = responses_new();
    bot->interactions = interactions_new(bot);
    bot->deliveries = deliveries_new(bot);
    bot->arrivals = arrivals_new(bot);
    port->load_state(port, HISTORY_STATE, on_state, discord);
    return discord;
}

static void stop(void *adapter)
{
    struct discord *discord = adapter;
    struct bot *bot = &discord->bot;
    rest_free(bot->rest);
    if (discord->gateway) gateway_free(discord->gateway);
    if (bot->history) {
        struct batch *batch = batch_new();
        history_save(bot->history, batch);
        bot->port->submit(bot->port, batch);
        history_free(bot->history);
    }
    deliveries_free(bot->deliveries);
    arrivals_free(bot->arrivals);
    table_free(&bot->departures, free);
    interactions_free(bot->interactions);
    responses_free(bot->responses);
    http_client_close(bot->http);
    guilds_free(&bot->guilds);
    slash_free(&bot->slash);
    alarm_free(discord->retry);
    alarm_free(discord->probe);
    free(discord);
}

static void send_message(void *adapter, const struct outgoing *message)
{
    deliveries_add(((struct bot *)adapter)->deliveries, message);
}

static void leave(void *adapter, const char *community)
{
    departures_leave(adapter, snowflake_named(community));
}

static bool is_configured(const struct settings *settings)
{
    return settings_text(settings, "discord.token") != NULL;
}

static bool is_unlisted(const struct settings *settings, const char *community, const char *channel)
{
    bool is_direct = snowflake_named(community) == snowflake_named(channel);
    return !is_direct && !account_allows(settings, snowflake_named(community));
}

const struct network discord_network = {
    .name = "discord",
    .section = {"discord", discord_settings},
    .is_configured = is_configured,
    .read_share = sharding_read,
    .is_unlisted = is_unlisted,
    .start = start,
    .send = send_message,
    .catch_up = probe,
    .leave = leave,
    .wind_down = wind_down,
    .stop = stop,
    .run_doctor = discord_run_doctor,
    .archive = &discord_archive,
};
