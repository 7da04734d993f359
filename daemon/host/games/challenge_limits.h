/* Whether a channel's settings, the operator's limits and the network leave room for another game. None of
 * these changes anything. */
#pragma once

#include "daemon/host/games/refusals.h"

/* Refuses a game that the channel's moderators do not allow. */
struct host_result variant_check_allowed(struct host *host, const struct variant *variant,
                                         const char *channel, const struct actor *actor);
struct host_result variant_check_both_allow(struct host *host, const struct variant *variant,
                                            const struct game_seat *a, const struct game_seat *b,
                                            const struct actor *actor);

/* The actor's access, and how many games and challenges they have open. `is_challenge` is false for one who
 * accepts. */
struct host_result challenge_check_counts(struct host *host, const struct actor *actor, bool is_challenge);
/* How many challenges wait for that opponent already. */
struct host_result challenge_check_waiting(struct host *host, const struct actor *actor,
                                           const char *opponent);
/* live_room_for() one game, as a refusal. */
struct host_result challenge_check_live_room(struct host *host, struct time_control control,
                                             const struct venue *venue, bool has_thread);

/* All that the actor needs to take that seat b. */
struct host_result challenge_check_seat(struct host *host, const struct loaded_game *loaded,
                                        const struct actor *actor, const struct game_seat *seat);
