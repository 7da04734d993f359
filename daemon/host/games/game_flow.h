/* The steps that use cases share once they have made their checks: rolling, passing the turn, and ending. */
#pragma once

#include "daemon/host/actor.h"
#include "daemon/host/games/events.h"

/* The most takebacks and house abilities in one game. Only these can lengthen a record without bringing the
 * game nearer to its limit of turns. */
enum { MOST_EDITS = 1000 };

/* Refuses a takeback or a house ability past that limit. */
struct host_result game_check_room_for_edit(struct host *host, const struct loaded_game *loaded);

/* An empty log in the host's arena. */
NEVER_NULL struct rule_events *rule_events_new(struct host *host);

/* After any change to the position: appends `lines` to the record, rolls until someone has a step to make,
 * and begins their wait; or closes a game that its rules have ended. `happened` may be NULL. */
void game_advance(struct host *host, struct loaded_game *loaded, struct buffer *lines,
                  struct rule_events *happened);
/* After the events for such changes: saves the game, and adds TURN_AWAITED or GAME_ENDED. */
struct host_result game_carry_on(struct host *host, struct host_events *events, struct loaded_game *loaded);

/* Plays legal steps that finish the turn, and any conditional moves that answer them, and carries on.
 * `actor` is NULL for a seat that acts by itself. */
struct host_result game_play(struct host *host, struct loaded_game *loaded, const struct turn_steps *steps,
                             const struct actor *actor);
/* Plays a turn that draws or allows a claim, and ends the game there: before any roll or conditional move. */
struct host_result game_play_and_claim(struct host *host, struct loaded_game *loaded,
                                       const struct turn_steps *steps, const struct actor *actor);

/* Ends an open game, rates it if it is to be, and saves it. `how` has the event's details; it becomes
 * CHALLENGE_CLOSED if the game is withdrawn, and else GAME_ENDED. */
void game_close(struct host *host, struct host_events *events, struct loaded_game *loaded,
                struct outcome outcome, struct game_event how);
/* The same, as the end of a use case. */
struct host_result game_conclude(struct host *host, struct loaded_game *loaded, struct outcome outcome,
                                 struct game_event how);

#define ABORTED ((struct outcome){.closing = CLOSED_ABORTED})
