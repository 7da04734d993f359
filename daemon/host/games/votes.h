/* A crowd's turn. Its members vote for one window. If nobody has chosen a turn by then they get one more, and
 * after that the crowd's clock runs until the first vote. clocks.h measures those windows. */
#pragma once

#include "daemon/host/games/crowds.h"
#include "daemon/host/games/events.h"

/* New ones, by one voter for one turn. */
enum { MOST_PROPOSALS_EACH = 3 };

/* Votes for a proposal, by its number. host_play_turn() proposes one. */
struct host_result host_vote(struct host *host, struct loaded_game *loaded, const struct actor *actor,
                             int64_t number);
/* A voter backs one motion at most, beside their vote for a turn. MOTION_NONE is to play on. */
struct host_result host_vote_on_motion(struct host *host, struct loaded_game *loaded,
                                       const struct actor *actor, enum motion motion);
struct host_result host_withdraw_vote(struct host *host, struct loaded_game *loaded,
                                      const struct actor *actor);

/* How many votes carry a motion. */
int64_t motion_majority(const struct vote_tally *tally);
NEVER_NULL const struct turn_steps *proposed_steps(struct host *host, const struct proposed_turn *proposal);

/* For use cases that have admitted a voter of the crowd to act. `steps` are a whole, legal turn. */
struct host_result vote_for_steps(struct host *host, struct loaded_game *loaded, const struct actor *actor,
                                  const struct turn_steps *steps);
struct host_result voter_save_draft(struct host *host, struct loaded_game *loaded, const struct actor *actor);

/* For the game's timer, once a window has run out at the moment `now`. */
struct host_result vote_close_window(struct host *host, struct loaded_game *loaded, int64_t now);
