/* Leaving servers, and telling the host when the bot is no longer in one. */
#pragma once

#include "adapters/discord/api/bot.h"

void departures_notice(struct bot *bot, const char *event, struct json_object *data);
void departures_leave(struct bot *bot, uint64_t guild);
