/* Play: turns, rolls and endings. Each writes its lines of the record. */
#pragma once

#include "daemon/host/games/loaded_game.h"

/* Rolls until someone has a step to make, and begins their wait; or closes a game that its rules have ended.
 * `lines` are the record's lines for what led here. */
void turn_advance(struct host *host, struct sitting *sitting, struct buffer *lines,
                  struct happenings *happenings);

/* Plays legal steps that finish the turn. `message` is NULL for the computer; `received` is on the clock of
 * the mover's network. */
void turn_finish(struct host *host, struct sitting *sitting, const struct turn_steps *steps,
                 const char *message, int64_t received, struct happenings *happenings);

/* How many turns must be undone for that seat to have its last one again; 0 if it has had none. */
int turns_to_take_back(const struct sitting *sitting, enum seat seat);
void turn_take_back(struct host *host, struct sitting *sitting, int turns);

/* Ends an open game, and rates it if it is to be. */
void game_close(struct host *host, struct sitting *sitting, struct outcome outcome);
/* Whether one player may call the game off alone. */
bool game_may_be_dropped(const struct sitting *sitting);
/* What becomes of a game that has waited in vain. */
struct outcome outcome_of_silence(const struct sitting *sitting);
