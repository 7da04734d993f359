/* The date of a room event. */
#pragma once

#include "adapters/matrix/client/bot.h"
#include "common/json.h"

/* When the homeserver received the event, by this machine's clock. */
int64_t event_received_at(const struct bot *bot, struct json_object *event);
