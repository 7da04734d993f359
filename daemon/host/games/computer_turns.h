/* The computer's turns and hints, as jobs. A job holds the position and nothing else of the game, so the
 * computer cannot reach the dice. */
#pragma once

#include <stdatomic.h>

#include "daemon/host/games/loaded_game.h"
#include "daemon/host/result.h"
#include "storage/tables/schedule.h"

#define THINK_JOB "think"
#define HINT_JOB "hint"

/* HINT_FOUND comes later, and hands `reply_to` back. */
struct host_result host_ask_hint(struct host *host, struct loaded_game *loaded, const struct actor *actor,
                                 struct bytes reply_to);

/* For the table of jobs. */
void computer_think(const struct job *job, struct buffer *result, const atomic_bool *abandoned);
struct host_result host_computer_moved(struct host *host, const struct job *job, struct bytes result);
struct host_result host_hint_found(struct host *host, const struct job *job, struct bytes result);

/* Gives the seat the computer's id, name and army. */
void computer_take_seat(struct host *host, struct game_seat *seat, const struct variant *variant, int level);

/* For the table of seat kinds. */
void computer_begin_turn(struct host *host, const struct loaded_game *loaded);
bool computer_accepts(const struct loaded_game *loaded, enum seat seat, enum seat_mark offer);
