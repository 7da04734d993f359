/* Use cases for a game before its first turn. */
#pragma once

#include "daemon/host/games/challenge_limits.h"
#include "daemon/host/games/crowds.h"
#include "daemon/host/games/new_game.h"
#include "daemon/host/people/armies.h"

struct challenge {
    const struct variant *variant;
    const char *fen; /* optional */
    enum first_seat first;
    struct time_control control;
    bool is_rated, is_invitation;
    struct army_choice army;

    enum crowd_seating crowd;
    int64_t vote_window; /* with a crowd; 0 for the usual one */

    /* With neither, anyone may accept. */
    struct person opponent;
    int computer_level;
    /* Against the computer, with no wait for `ready`, unless a commitment or an army has to be shown first.
     */
    bool begins_at_once;
    unsigned marks; /* as in `struct terms`, for community/ alone */
};

/* The game is played at the actor's venue. */
struct host_result host_challenge(struct host *host, const struct actor *actor, struct challenge challenge);
/* Challenges the opponent in that finished game, or accepts their challenge if they were first. */
struct host_result host_rematch(struct host *host, struct loaded_game *last, const struct actor *actor);

/* An invitation moves seat b to the actor's venue. Any other challenge stays where it was made. */
struct host_result host_accept(struct host *host, struct loaded_game *loaded, const struct actor *actor,
                               struct army_choice army);
struct host_result host_ready(struct host *host, struct loaded_game *loaded, const struct actor *actor);
/* Either player may do either. They differ only in how the event puts it. */
struct host_result host_decline_challenge(struct host *host, struct loaded_game *loaded,
                                          const struct actor *actor);
struct host_result host_cancel_challenge(struct host *host, struct loaded_game *loaded,
                                         const struct actor *actor);
