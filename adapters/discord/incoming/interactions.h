/* Slash commands, presses and forms become command text for the host; typing in an option asks it for
 * choices. */
#pragma once

#include "adapters/discord/api/bot.h"

struct interactions *interactions_new(struct bot *bot);
void interactions_free(struct interactions *interactions);

/* Takes the data of an INTERACTION_CREATE. */
void interactions_take(struct interactions *interactions, struct json_object *event);
