#include "adapters/discord/gateway/gateway.h"

#include <stdlib.h>

#include "adapters/alarm.h"
#include "adapters/discord/api/sharding.h"
#include "adapters/discord/gateway/shard.h"
#include "adapters/http/backoff.h"
#include "common/log.h"
#include "common/moment.h"

#define IDENTIFY_GAP (5 * SECOND + 100)

struct gateway {
    struct shard_owner owner; /* first, so that a pointer to it is also a pointer to the gateway */
    struct gateway_settings settings;
    struct rest *rest;
    struct shard **shards; /* ours, once Discord has said how many there are */
    int count;
    bool is_connected, is_probing, is_stopped;

    /* A round asks about the budget, lets some shards identify, and ends with a pause. */
    bool in_round, is_identifying;
    bool has_waited_ration;
    struct alarm *pause;
    struct backoff backoff;
};

static int count_shards(const struct gateway *gateway, enum shard_state state)
{
    int count = 0;
    for (int i = 0; i < gateway->count; i++)
        count += shard_state(gateway->shards[i]) == state;
    return count;
}

static int clamp(int64_t value, int least, int most)
{
    return value < least ? least : value > most ? most : (int)value;
}

static void make_shards(struct gateway *gateway, int64_t advised)
{
    const struct share *share = gateway->settings.share;
    gateway->owner.count =
        gateway->settings.shards ? gateway->settings.shards : clamp(advised, 1, MOST_SHARDS);
    int count = share_is_whole(share) ? gateway->owner.count : share->last - share->first + 1;
    gateway->shards = allocate((size_t)count, sizeof *gateway->shards);
    for (int i = 0; i < count; i++)
        gateway->shards[i] = shard_new(&gateway->owner, share->first + i);
    gateway->count = count;
}

/* As the budget runs low, what is left is spread over the time until it is renewed. So a crash loop slows
 * down, and a mended daemon does not find it all spent. */
static int64_t ration_wait(struct gateway *gateway, struct json_object *limit, int spare)
{
    int64_t renewal = clamp(json_get_integer(limit, "reset_after", HOUR), SECOND, DAY);
    if (spare <= 0) return renewal;
    if (spare >= IDENTIFIES_RATIONED_BELOW || gateway->has_waited_ration) return 0;
    gateway->has_waited_ration = true;
    return renewal / spare;
}

/* Shards whose numbers differ modulo `concurrency` may identify together. */
static void give_leave(struct gateway *gateway, const char *url, int concurrency, int spare)
{
    gateway->has_waited_ration = false;
    gateway->is_identifying = true;
    for (int key = 0; key < concurrency && spare > 0; key++) {
        for (int i = key; i < gateway->count; i += concurrency) {
            if (shard_state(gateway->shards[i]) != SHARD_AWAITING_TURN) continue;
            shard_identify(gateway->shards[i], url);
            spare--;
            break;
        }
    }
}

static void on_budget(void *context, const struct rest_reply *reply)
{
    struct gateway *gateway = context;
    if (gateway->is_stopped) return;
    const char *url = json_get_text(reply->body, "url");
    struct json_object *limit = json_get_object(reply->body, "session_start_limit");
    if (!reply->ok || !url || !limit) {
        log_warning("discord: cannot find the Gateway: %s",
                    reply->ok ? "the answer does not name it" : reply->error);
        alarm_set(gateway->pause, reply->retry_after + backoff_next_ms(&gateway->backoff));
        return;
    }
    backoff_reset(&gateway->backoff);
    if (!gateway->shards) make_shards(gateway, json_get_integer(reply->body, "shards", 1));
    int left = clamp(json_get_integer(limit, "remaining", 0), 0, INT32_MAX);
    int spare = left - IDENTIFIES_NEVER_USED;
    int64_t wait = ration_wait(gateway, limit, spare);
    if (wait > 0) {
        log_warning("discord: only %d of today's new sessions are left, and using them up would reset the "
                    "token; waiting %.0f s. Is the daemon restarting in a loop?",
                    left, (double)wait / SECOND);
        alarm_set(gateway->pause, wait);
        return;
    }
    give_leave(gateway, url, clamp(json_get_integer(limit, "max_concurrency", 1), 1, MOST_SHARDS), spare);
}

static void begin_round(void *context)
{
    struct gateway *gateway = context;
    gateway->in_round = !gateway->shards || count_shards(gateway, SHARD_AWAITING_TURN) > 0;
    if (gateway->in_round)
        rest_call(gateway->rest, &(struct rest_request){.route = GATEWAY_ROUTE}, on_budget, gateway);
}

static void report_progress(struct gateway *gateway)
{
    const struct gateway_settings *settings = &gateway->settings;
    bool is_connected = count_shards(gateway, SHARD_LIVE) == gateway->count;
    if (is_connected != gateway->is_connected) {
        gateway->is_connected = is_connected;
        gateway->is_probing = false;
        settings->connected(settings->context, is_connected);
        return;
    }
    if (!gateway->is_probing) return;
    for (int i = 0; i < gateway->count; i++)
        if (shard_is_probing(gateway->shards[i])) return;
    gateway->is_probing = false;
    settings->probed(settings->context);
}

static void on_changed(struct shard_owner *owner)
{
    struct gateway *gateway = (struct gateway *)owner;
    if (gateway->is_identifying && count_shards(gateway, SHARD_IDENTIFYING) == 0) {
        gateway->is_identifying = false;
        alarm_set(gateway->pause, IDENTIFY_GAP);
    }
    if (!gateway->in_round) begin_round(gateway);
    report_progress(gateway);
}

static void on_dispatch(struct shard_owner *owner, const char *event, struct json_object *data)
{
    const struct gateway_settings *settings = &((struct gateway *)owner)->settings;
    settings->dispatch(settings->context, event, data);
}

static void on_fail(struct shard_owner *owner, const char *why)
{
    struct gateway *gateway = (struct gateway *)owner;
    gateway_stop(gateway);
    gateway->settings.fail(gateway->settings.context, why);
}

struct gateway *gateway_new(uv_loop_t *loop, struct rest *rest, const struct gateway_settings *settings)
{
    struct gateway *gateway = allocate(1, sizeof *gateway);
    gateway->owner = (struct shard_owner){
        .loop = loop,
        .http = settings->http,
        .token = settings->token,
        .intents = INTENT_GUILDS | INTENT_GUILD_MESSAGES | INTENT_DIRECT_MESSAGES |
                   (settings->reads_content ? INTENT_MESSAGE_CONTENT : 0),
        .changed = on_changed,
        .dispatch = on_dispatch,
        .fail = on_fail,
    };
    gateway->settings = *settings;
    gateway->rest = rest;
    gateway->pause = alarm_new(loop, begin_round, gateway);
    gateway->backoff = (struct backoff){.first_ms = SECOND, .longest_ms = 2 * MINUTE};
    begin_round(gateway);
    return gateway;
}

void gateway_stop(struct gateway *gateway)
{
    gateway->is_stopped = true;
    alarm_clear(gateway->pause);
    for (int i = 0; i < gateway->count; i++)
        shard_stop(gateway->shards[i]);
}

void gateway_free(struct gateway *gateway)
{
    for (int i = 0; i < gateway->count; i++)
        shard_free(gateway->shards[i]);
    free(gateway->shards);
    alarm_free(gateway->pause);
    free(gateway);
}

void gateway_probe(struct gateway *gateway)
{
    gateway->is_probing = true;
    for (int i = 0; i < gateway->count; i++)
        shard_probe(gateway->shards[i]);
}

bool gateway_reads_content(const struct gateway *gateway)
{
    return gateway->owner.intents & INTENT_MESSAGE_CONTENT;
}
