/* This daemon's shards, started in turn and within Discord's budget of new sessions. */
#pragma once

#include "adapters/discord/api/rest.h"
#include "adapters/share.h"

#define GATEWAY_ROUTE "GET /gateway/bot"

/* Discord resets the token of a bot that uses up its day's Identifies. The count is read from Discord before
 * each round of them, so the guard holds across restarts. */
enum { IDENTIFIES_NEVER_USED = 20, IDENTIFIES_RATIONED_BELOW = 200 };

struct gateway_settings {
    const struct http_settings *http;
    const char *token;
    int shards; /* 0: as many as Discord advises */
    const struct share *share;
    bool reads_content;

    void *context;
    /* `data` lasts for the call, unless a reference is taken. */
    void (*dispatch)(void *context, const char *event, struct json_object *data);
    /* Every shard has become live, or one has ceased to be. */
    void (*connected)(void *context, bool is_connected);
    /* All events from before gateway_probe() have been dispatched. */
    void (*probed)(void *context);
    /* The gateway has stopped, and connecting again cannot help. `why` is NULL for a refused token. */
    void (*fail)(void *context, const char *why);
};

struct gateway;

/* What the settings point to must outlast it. */
struct gateway *gateway_new(uv_loop_t *loop, struct rest *rest, const struct gateway_settings *settings);
/* Ends every session. No callback comes afterwards. */
void gateway_stop(struct gateway *gateway);
/* Only once `rest` has been freed. */
void gateway_free(struct gateway *gateway);

/* Only while connected. A probe is forgotten if a shard goes down. */
void gateway_probe(struct gateway *gateway);
bool gateway_reads_content(const struct gateway *gateway);
