/* The Discord adapter's parts, and the one way in to the host that they share.
 *
 *     gateway (shard, websocket) --> interactions, reader --> arrival --> the host
 *     the host --> delivery --> by_interaction, by_channel --> errand (letter, markup, components) --> rest
 */
#pragma once

#include "adapters/discord/guilds.h"
#include "adapters/discord/rest.h"
#include "adapters/discord/slash.h"
#include "adapters/network.h"

struct bot {
    struct port *port;
    struct http_client *http;
    struct rest *rest;
    uint64_t application;
    struct guilds guilds;
    struct slash slash;

    struct answers *answers;
    struct interactions *interactions;
    struct reader *reader;
    struct deliveries *deliveries;

    size_t unstored; /* messages that the host has been handed and has not yet stored */
    void (*on_stored)(void *bot);
};

/* Hands over a batch that holds one message. */
static inline void bot_submit(struct bot *bot, struct batch *batch)
{
    bot->unstored++;
    batch->stored = bot->on_stored;
    batch->context = bot;
    bot->port->submit(bot->port, batch);
}
