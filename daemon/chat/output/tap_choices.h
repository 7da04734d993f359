/* Which choices to offer, so that a turn takes few taps. A button is one tap, and a menu is two. */
#pragma once

#include "adapters/limits.h"
#include "common/arena.h"
#include "rules/game.h"

enum { MOST_STEPS_A_CHOICE = 6 }; /* so that its command fits a button */

/* How much of a step's notation a pick holds: "e7", "e7e8" or "e7e8q". */
enum pick { PICK_NONE = 0, PICK_PIECE = 2, PICK_TARGET = 4, PICK_PROMOTION = 5 };

/* Either it plays its steps, or it picks those that begin as its one step does and changes nothing. */
struct tap_choice {
    struct step steps[MOST_STEPS_A_CHOICE];
    size_t count;
    enum pick pick;
};

struct tap_choices {
    struct tap_choice *items;
    size_t count;
    bool need_menus;
};

/* One row is left for other buttons. */
size_t most_move_buttons(const struct network_limits *limits);

/* Between them they lead to every way of going on from `state`. */
struct tap_choices first_choices(struct arena *arena, const struct game_state *state,
                                 const struct network_limits *limits);
/* For the steps that begin with `picked`. There may be none. */
struct tap_choices picked_choices(struct arena *arena, const struct game_state *state, const char *picked,
                                  const struct network_limits *limits);
