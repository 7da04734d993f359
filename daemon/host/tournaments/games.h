/* A tournament's games: setting them up for its fixtures, reading their results, and ending them early. */
#pragma once

#include "daemon/host/games/events.h"
#include "daemon/host/tournaments/events.h"

/* For a timed start, for each break, and for the rest of the games that are being set up or aborted. */
#define TOURNAMENT_TIMER "tournament"

/* How long the players have to say `ready`. */
int64_t tournament_ready_time(const struct loaded_tournament *tournament);

/* These add to `games`. A fixture with a player who has withdrawn gets no game, and is forfeited at once.
 * Past the first few, a game has only its number, and the timer is set. */
void tournament_add_pairings(struct loaded_tournament *tournament, struct fixtures pairings,
                             struct new_games *games);
void tournament_add_replay(struct loaded_tournament *tournament, const struct fixture *drawn,
                           struct fixture replay, struct new_games *games);

/* These set up games that have only their numbers, and add GAMES_SET_UP: the next few, or all of an
 * entrant's. */
void tournament_set_up_more(struct loaded_tournament *tournament, struct host_events *events);
void tournament_set_up_games_of(struct loaded_tournament *tournament, struct host_events *events,
                                int entrant);

/* Makes a game that has only its number, so that it has a record to end. Nobody is called to it. NULL after
 * marking the transaction failed. */
struct loaded_game *tournament_set_up_to_end(struct loaded_tournament *tournament, struct fixture fixture);

/* What a game counts as, from its GAME_ENDED. */
enum fixture_result result_of_game(const struct game_event *ended);
void tournament_set_result(struct loaded_tournament *tournament, struct fixture *fixture,
                           enum fixture_result result);

/* The games in progress of that entrant, or with NOBODY of everyone. */
struct games_going_on tournament_games_begun(const struct loaded_tournament *tournament, int entrant);

/* These end games, unrated. The results reach the tournament afterwards, as follow-ups of GAME_ENDED. */

/* A withdrawn entrant's games that have not begun; for one who was removed, all of them. */
void tournament_forfeit_games(const struct loaded_tournament *tournament, struct host_events *events,
                              int entrant, const struct tournament_event *cause);
/* The next few. If there may be more, it sets the timer. */
void tournament_abort_unbegun_games(const struct loaded_tournament *tournament, struct host_events *events,
                                    const struct tournament_event *cause);
/* The replay of a match that a correction has settled. */
void tournament_abort_needless_replay(const struct loaded_tournament *tournament, struct host_events *events,
                                      const struct tournament_event *correction);
