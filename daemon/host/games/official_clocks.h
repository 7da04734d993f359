/* What an official may do to an open game's clocks. The use case that calls these has checked who asks, and
 * calls host_finish(). Each saves the game and adds an event, or returns false and changes nothing. */
#pragma once

#include "daemon/host/games/events.h"

/* `by` has a NULL id if the host acts by itself. `reason` is as it was typed, or NULL. */
struct official_act {
    struct person by;
    const char *reason;
};

/* Stops both clocks and takes no turn or `ready`, until game_resume() or for LONGEST_OFFICIAL_PAUSE. False if
 * it is stopped already. */
bool game_pause(struct host *host, struct host_events *events, struct loaded_game *loaded,
                struct official_act act);
/* Ends a pause. In a game that waits for a moderator, it gives the turn back with the time that it began
 * with. False if it is running. */
bool game_resume(struct host *host, struct host_events *events, struct loaded_game *loaded,
                 struct official_act act);
/* In a game that has begun. With a time for each turn, only the player to act has a clock. */
bool seat_can_gain_time(const struct game_row *game, enum seat seat);
/* To that seat's clock, or before the game begins to the time for `ready`. False if there is no such clock.
 */
bool game_add_time(struct host *host, struct host_events *events, struct loaded_game *loaded, enum seat seat,
                   int64_t amount, struct official_act act);
