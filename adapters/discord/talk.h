/* One typed message, as the host will hear it. */
#pragma once

#include "adapters/discord/arrival.h"

/* What a person wrote, or NULL for a message that is not a person's or that the bot may not read. */
const char *talk_words(struct json_object *message);

/* Whether those words are a command: they have the prefix, or begin with a mention of the bot. */
bool talk_is_command(const struct bot *bot, uint64_t guild, const char *words);

/* For a message that has words. */
struct arrival *talk_arrival(struct bot *bot, struct place place, struct json_object *message);
