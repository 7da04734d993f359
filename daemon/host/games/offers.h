/* Use cases for the ways out of a game, and for answering any offer. An offer that the opponent has made too
 * is an agreement. */
#pragma once

#include "daemon/host/games/loaded_game.h"
#include "daemon/host/result.h"

struct host_result host_resign(struct host *host, struct loaded_game *loaded, const struct actor *actor);
/* Ends the game instead if the position is dead, or if it or a previewed turn allows a claim. */
struct host_result host_offer_draw(struct host *host, struct loaded_game *loaded, const struct actor *actor);
/* Claims a draw with the turn that brings it about (FIDE 9.2.1.1, 9.3.1). If the claim fails, nothing is
 * played. */
struct host_result host_claim_with_turn(struct host *host, struct loaded_game *loaded,
                                        const struct actor *actor, const struct turn_steps *steps);
struct host_result host_ask_takeback(struct host *host, struct loaded_game *loaded,
                                     const struct actor *actor);
/* Calls the game off if the actor may do that alone, and else asks for it. */
struct host_result host_abort(struct host *host, struct loaded_game *loaded, const struct actor *actor);

/* `meant` is the set of OFFER_ marks that the actor may mean. Exactly one of them must stand. A moderator may
 * answer a house ability. */
struct host_result host_answer_offer(struct host *host, struct loaded_game *loaded, const struct actor *actor,
                                     unsigned meant, bool accepts);
struct host_result host_withdraw_offer(struct host *host, struct loaded_game *loaded,
                                       const struct actor *actor, unsigned meant);

/* Changes nothing. Refuses a draw that this seat could neither claim, accept nor offer. */
struct host_result draw_check(struct host *host, const struct loaded_game *loaded, enum seat seat);
/* Whether one player may call the game off alone. */
bool game_may_be_dropped(const struct game_row *game);
