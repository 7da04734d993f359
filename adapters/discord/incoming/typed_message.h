/* Reads a message that a person typed. */
#pragma once

#include "adapters/discord/incoming/incoming.h"

/* What a person wrote, or NULL for a message that is not a person's or that the bot may not read. */
const char *typed_text(struct json_object *message);

/* Whether those words are a command: they have the prefix, or begin with a mention of the bot. */
bool typed_is_command(const struct bot *bot, uint64_t guild, const char *words);

/* Fills in the rest of a new `pending` from a message that has words. */
void typed_read(struct discord_incoming *pending, struct place place, struct json_object *message);
