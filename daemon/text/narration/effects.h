/* What a roll did by itself, before any step. */
#pragma once

#include "daemon/text/narration/narration.h"

/* A roll's event, and all that came of it up to the next roll. */
struct roll_log {
    const struct rule_event *items;
    size_t count;
};

/* The first event of this type, or NULL. */
const struct rule_event *find_event(const struct rule_event *items, size_t count, enum rule_event_type type);

/* Adds a sentence for each thing that happened. `state` is any moment of the game. */
void add_effects(struct buffer *out, const struct players *players, const struct game_state *state,
                 struct roll_log log);
