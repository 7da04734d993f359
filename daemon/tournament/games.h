/* A tournament's games: setting them up for its fixtures, and taking their results. */
#pragma once

#include "daemon/tournament/contest.h"
#include "daemon/tournament/match.h"

#define LIVE_READY_TIME (5 * MINUTE)

/* A game that has been set up, and that its players have yet to be told of. */
struct new_game {
    int fixture;
    struct loaded_game *loaded;
    struct signed_commitment commitment;
};

struct new_games {
    struct new_game *items;
    size_t count;
};

/* How long the players have to say `ready`. */
int64_t ready_time(const struct tournament *tournament);

/* These add to `games`. A fixture with a player who has withdrawn gets no game, and is forfeited at once. */
void contest_add_round(struct contest *contest, struct fixtures round, struct new_games *games);
void contest_add_replay(struct contest *contest, const struct match *match, struct new_games *games);
/* Settles a match that three games could not. */
bool contest_break_tie(struct contest *contest, const struct match *match);

/* What a game that is over counts as. */
enum fixture_result result_of_game(const struct loaded_game *loaded);
void contest_take_result(struct contest *contest, struct fixture *fixture, enum fixture_result result);
void contest_correct(struct contest *contest, struct fixture *fixture, enum fixture_result result,
                     const char *moderator);

static inline bool game_has_begun(const struct game_row *game)
{
    return game->seats[SEAT_A].marks & game->seats[SEAT_B].marks & MARK_READY;
}
