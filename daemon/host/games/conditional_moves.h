/* Conditional moves. A seat's plans are lines of text: the id of the message that gave the plan, and then
 * steps in the referee's notation, the opponent's and the planner's by turns. */
#pragma once

#include "daemon/host/games/loaded_game.h"

enum { MOST_PLANS = 20, MOST_PLANNED_STEPS = 20 };

struct plan {
    const char *message;
    struct step steps[MOST_PLANNED_STEPS];
    size_t count; /* even */
};

struct plans {
    struct plan items[MOST_PLANS];
    size_t count;
};

struct plans *plans_of(struct host *host, const struct game_row *game, enum seat seat);
void plans_store(struct host *host, struct game_row *game, enum seat seat, const struct plans *plans);
/* Both seats'. */
void plans_drop(struct host *host, struct game_row *game);

/* Adds a plan in place of any that it contradicts or goes beyond. False if there is no room. */
bool plans_add(struct plans *plans, const struct plan *plan);

/* After `played`, for the seat now to act: keeps what is left of the plans that foresaw it, and gives their
 * answer. NULL if there is none, and else the message that gave it. */
const char *plans_follow(struct host *host, struct loaded_game *loaded, struct step played,
                         struct step *answer);
