/* One shard's session on the Gateway, kept alive across connections: Hello, heartbeats, Resume and the close
 * codes. It identifies only when its owner lets it. */
#pragma once

#include "adapters/http/client.h"
#include "common/json.h"

enum intent {
    INTENT_GUILDS = 1 << 0,
    INTENT_GUILD_MESSAGES = 1 << 9,
    INTENT_DIRECT_MESSAGES = 1 << 12,
    INTENT_MESSAGE_CONTENT = 1 << 15,
};

enum shard_state {
    SHARD_DISCONNECTED,  /* between connections */
    SHARD_AWAITING_TURN, /* it has no session, and waits for shard_identify() */
    SHARD_IDENTIFYING,   /* shard_identify() was called, and READY has not come */
    SHARD_RESUMING,
    SHARD_LIVE,
    SHARD_STOPPED,
};

/* What the shards share. It must outlast them. */
struct shard_owner {
    uv_loop_t *loop;
    const struct http_settings *http;
    const char *token;
    int count;
    int intents; /* a shard takes Message Content out if Discord refuses it */

    /* A shard's state has changed, or its probe was answered. */
    void (*changed)(struct shard_owner *owner);
    /* `data` lasts for the call, unless a reference is taken. */
    void (*dispatch)(struct shard_owner *owner, const char *event, struct json_object *data);
    /* Connecting again cannot help. */
    void (*fail)(struct shard_owner *owner, const char *why);
};

struct shard;

struct shard *shard_new(struct shard_owner *owner, int number);
/* Ends its session for good. No callback comes afterwards. */
void shard_stop(struct shard *shard);
void shard_free(struct shard *shard);

enum shard_state shard_state(const struct shard *shard);
void shard_identify(struct shard *shard, const char *url);

/* Sends a live shard's heartbeat out of turn: its answer shows that all earlier events have come. */
void shard_probe(struct shard *shard);
bool shard_is_probing(const struct shard *shard);
