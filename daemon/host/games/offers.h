/* Use cases for the ways out of a game, and for answering any offer. An offer that the opponent has made too
 * is an agreement. */
#pragma once

#include "daemon/host/games/loaded_game.h"
#include "daemon/host/result.h"

struct host_result host_resign(struct host *host, struct loaded_game *loaded, const struct actor *actor);
/* Claims the draw if the rules allow that. */
struct host_result host_offer_draw(struct host *host, struct loaded_game *loaded, const struct actor *actor);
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

/* Whether one player may call the game off alone. */
bool game_may_be_dropped(const struct game_row *game);
