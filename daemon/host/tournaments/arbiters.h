/* A tournament's arbiters: its creator, its channel's moderators, and those whom they appoint. Nobody who has
 * entered a tournament uses their powers once it has started, since every other entrant is their rival. */
#pragma once

#include "daemon/host/tournaments/events.h"
#include "daemon/host/tournaments/refusals.h"
#include "daemon/tournament/arbitration.h"

/* In these headers, `reason` is as it was typed, or NULL. */

struct host_result host_appoint_arbiter(struct loaded_tournament *tournament, const struct actor *actor,
                                        const struct person *person, const char *reason);
struct host_result host_dismiss_arbiter(struct loaded_tournament *tournament, const struct actor *actor,
                                        const struct person *person, const char *reason);

struct arbiter_list {
    struct person people[1 + MOST_ARBITERS];
    int count;
};

/* The creator and those appointed. With `can_judge`, only those of them who have not entered. */
struct arbiter_list arbiters_named(const struct loaded_tournament *tournament, bool can_judge);

/* Whether the actor is an arbiter. It may be over. */
enum tournament_reason may_arbitrate(const struct loaded_tournament *tournament, const struct actor *actor);
/* The same, for a power over games, pairings or players. */
enum tournament_reason may_judge(const struct loaded_tournament *tournament, const struct actor *actor);
/* The same, and it must have started and not be over. */
enum tournament_reason may_judge_play(const struct loaded_tournament *tournament, const struct actor *actor);
/* Whoever has used such a power cannot enter afterwards. */
bool has_judged(const struct tournament_state *state, const char *person);

/* Steps for the use cases. */

/* Repeats in a new tournament the appointments that stand in an earlier one, but for people since erased. */
void arbiters_carry_over(const struct loaded_tournament *from, struct loaded_tournament *to);

/* Does `event->act` in the name of `event->by`. */
enum tournament_reason arbiter_act(struct loaded_tournament *tournament, struct tournament_event *event);
/* Ends a use case that is one act: refuses for `reason` if there is one, or else does and announces it. */
struct host_result arbiter_finish(struct loaded_tournament *tournament, enum tournament_reason reason,
                                  struct tournament_event event);
struct host_result arbiter_refuse(const struct loaded_tournament *tournament, enum tournament_reason reason,
                                  const struct tournament_event *event);
