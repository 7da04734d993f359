/* Play: turns, rolls and endings. Each writes its lines of the record. */
#pragma once

#include "daemon/host/games/loaded_game.h"

/* Rolls until someone has a step to make, and begins their wait; or closes a game that its rules have ended.
 * `lines` are the record's lines for what led here. */
void turn_advance(struct host *host, struct loaded_game *loaded, struct buffer *lines,
                  struct rule_events *events);

/* Plays legal steps that finish the turn. `message` is NULL for the computer; `received` is on the clock of
 * the mover's network. */
void turn_finish(struct host *host, struct loaded_game *loaded, const struct turn_steps *steps,
                 const char *message, int64_t received, struct rule_events *events);

/* How many turns must be undone for that seat to have its last one again; 0 if it has had none. */
int turns_to_take_back(const struct loaded_game *loaded, enum seat seat);
void turn_take_back(struct host *host, struct loaded_game *loaded, int turns);

/* Ends an open game, and rates it if it is to be. */
void game_close(struct host *host, struct loaded_game *loaded, struct outcome outcome);
/* Whether one player may call the game off alone. */
bool game_may_be_dropped(const struct loaded_game *loaded);
/* What becomes of a game that has waited in vain. */
struct outcome timeout_outcome(const struct loaded_game *loaded);
