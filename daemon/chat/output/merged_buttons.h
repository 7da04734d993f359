/* A reply's actions, cut to the one row that it gets in a message that it shares with others. Any thread. */
#pragma once

#include "adapters/message.h"
#include "storage/tables/outbox.h"

struct action_row {
    struct action *actions;
    size_t count; /* more than the network's `choices_a_menu` if they cannot be made to fit */
};

/* Its first button, or its menu, is labelled with the game's number. */
struct action_row actions_in_one_row(struct arena *arena, const struct reply *reply);

/* "#12 · words", or just the words for a reply that is about no game. */
const char *with_game_number(struct arena *arena, const struct reply *reply, const char *words);
