/* Conditional moves. A seat's plans are lines of text: the id of the message that gave the plan, and then
 * steps in the referee's notation, the opponent's and the planner's by turns. */
#pragma once

#include "daemon/host/games/loaded_game.h"
#include "daemon/host/result.h"

enum { MOST_PLANS = 20, MOST_PLANNED_STEPS = 20 };

/* In place of a step of the opponent's: whichever they play, if no other plan names it. Stored as "any". */
#define ANY_STEP ((struct step){.from = NO_SQUARE, .to = NO_SQUARE, .shot = NO_SQUARE})

struct plan {
    const char *message; /* host_add_plan() fills it in */
    struct step steps[MOST_PLANNED_STEPS];
    size_t count; /* even */
};

struct plans {
    struct plan items[MOST_PLANS];
    size_t count;
};

struct plans *plans_of(struct host *host, const struct game_row *game, enum seat seat);

/* Plans are secret, so these have no events. A plan takes the place of any that it contradicts or goes
 * beyond. Its steps are checked when they come to be played. */
struct host_result host_add_plan(struct host *host, struct loaded_game *loaded, const struct actor *actor,
                                 struct plan plan);
struct host_result host_clear_plans(struct host *host, struct loaded_game *loaded, const struct actor *actor);
/* Changes nothing. Whether the actor, who is a player, may plan now. */
struct host_result plans_check(struct host *host, const struct loaded_game *loaded,
                               const struct actor *actor);

/* Both seats'. */
void plans_drop(struct host *host, struct game_row *game);

/* After `played`, for the seat now to act: keeps what is left of the plans that foresaw it, and gives their
 * answer. NULL if there is none, and else the message that gave it. */
const char *plans_follow(struct host *host, struct loaded_game *loaded, struct step played,
                         struct step *answer);
