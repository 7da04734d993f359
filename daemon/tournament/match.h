/* A match: the games on one board of one round, with colours alternating. It is over once one player cannot
 * be caught, or has forfeited. If its games leave it level, the first to win a play-off game wins it, and
 * after that a lot decides. */
#pragma once

#include "daemon/tournament/format.h"

#define OPTION_BEST_OF "best-of"
#define OPTION_THIRD_PLACE "third-place"
#define OPTION_PLAY_OFF_TIME "play-off-time"
#define OPTION_PLAY_OFF_INCREMENT "play-off-increment"
/* The one person who may join a challenger. */
#define OPTION_GUEST "guest"

enum { PLAY_OFF_GAMES = 2, LONGEST_MATCH = 25, LONGEST_KNOCKOUT_MATCH = 9, THIRD_PLACE_BOARD = 2 };

struct match {
    enum match_state { MATCH_SETTLED, MATCH_IN_PLAY, MATCH_NEEDS_GAME, MATCH_NEEDS_LOT } state;
    enum match_decision decision;
    int winner; /* NOBODY until it is settled, and if both forfeited a level match or the board is empty */
    int best_of, games;
    int halves[2];                      /* for White and Black of the first game */
    const struct fixture *first, *last; /* NULL on an empty board */
    const struct fixture *decider;      /* the game that settled it, or after which its lot did */
};

static inline bool is_lone_match(const struct tournament_format *format)
{
    return format->most_entrants == FEWEST_ENTRANTS;
}

int match_length(const struct tournament_state *state);
/* The most that `best-of` can be. */
int longest_match_in(const struct tournament_format *format);

struct match match_on_board(const struct tournament_state *state, int round, int board);
/* The match as it stood when that game was paired, with that game as its last. */
struct match match_up_to(const struct tournament_state *state, const struct fixture *game);
/* As it would be if one of its games were replaced by this. */
struct match match_corrected(const struct tournament_state *state, const struct fixture *corrected);

static inline int match_halves_of(const struct match *match, int entrant)
{
    return match->halves[entrant != match->first->white];
}

static inline bool match_is_in_play_off(const struct match *match)
{
    return match->games > match->best_of;
}

/* Whoever lost a settled match, or NOBODY if it was a bye or has no winner. */
int match_loser(const struct match *match);
bool has_third_place_match(const struct tournament_state *state);
bool is_for_third_place(const struct tournament_state *state, const struct fixture *game);
