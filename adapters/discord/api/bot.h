/* The state that the Discord adapter's parts share.
 *
 *     gateway/ --> incoming/ --> the host --> outgoing/ --> Discord's REST API
 *
 * All three are built on this folder, api/.
 */
#pragma once

#include "adapters/discord/api/guilds.h"
#include "adapters/discord/api/rest.h"
#include "adapters/discord/api/slash_commands.h"
#include "adapters/network.h"

struct bot {
    struct port *port;
    struct http_client *http;
    struct rest *rest;
    uint64_t application;
    struct guilds guilds;
    struct slash slash;

    struct interaction_responses *responses;
    struct interactions *interactions;
    struct arrivals *arrivals;
    struct history *history;
    struct deliveries *deliveries;
    struct table
        departures; /* by server; they are freed with the adapter, since a call may never be answered */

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
