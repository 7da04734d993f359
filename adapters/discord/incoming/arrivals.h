/* Tells the host when the bot has been added to a server, or someone has opened a direct chat with it.
 *
 * Discord describes every server anew at each connection, and never announces a direct chat. So both are
 * known by their age: they are new if they began after this database first ran a version that greets. */
#pragma once

#include "adapters/discord/api/bot.h"

/* It loads that moment, or stores it. Call it before any other load_state(), so that this is done first. */
struct arrivals *arrivals_new(struct bot *bot);
void arrivals_free(struct arrivals *arrivals);

/* Takes any Gateway event, after `guilds` has learnt from it and before its message goes to the host. */
void arrivals_notice(struct arrivals *arrivals, const char *event, struct json_object *data);
