/* Use cases: taking a turn, whole or as a draft. */
#pragma once

#include "daemon/host/games/loaded_game.h"
#include "daemon/host/result.h"

/* `steps` are from the start of the turn, and replace any draft. They become the draft if the turn needs
 * more, or if the actor has chosen to confirm their turns. A voter's whole turn is a vote, and their draft is
 * their own: see voter_take_up(). */
struct host_result host_play_turn(struct host *host, struct loaded_game *loaded, const struct actor *actor,
                                  const struct turn_steps *steps);
/* Plays a draft that is a whole turn. */
struct host_result host_confirm_turn(struct host *host, struct loaded_game *loaded,
                                     const struct actor *actor);
struct host_result host_undo_draft(struct host *host, struct loaded_game *loaded, const struct actor *actor);
/* Keeps, with the draft, words of the actor's that could mean several steps. */
struct host_result host_keep_question(struct host *host, struct loaded_game *loaded,
                                      const struct actor *actor, const char *words);

/* Follows a player's change of name. It does nothing for anyone else. */
void host_update_name(struct host *host, struct loaded_game *loaded, const struct actor *actor);
