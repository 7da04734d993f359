#include "daemon/tournament/match.h"

#include <stdlib.h>

int match_length(const struct tournament_state *state)
{
    return (int)option_number(state->options, OPTION_BEST_OF, 1);
}

int longest_match_in(const struct tournament_format *format)
{
    return is_lone_match(format) ? LONGEST_MATCH : LONGEST_KNOCKOUT_MATCH;
}

static void settle(struct match *match, int winner, enum match_decision decision)
{
    match->state = MATCH_SETTLED;
    match->winner = winner;
    match->decision = decision;
    match->decider = match->last;
}

/* NOBODY if it is level. */
static int leader_of(const struct match *match)
{
    int lead = match->halves[0] - match->halves[1];
    return lead == 0 ? NOBODY : lead > 0 ? match->first->white : match->first->black;
}

static void score_game(struct match *match, const struct fixture *game)
{
    int winner = fixture_winner(game);
    if (winner != NOBODY) match->halves[winner != match->first->white] += HALVES_PER_WIN;
    for (int side = 0; side < 2 && game->result == FIXTURE_DRAWN; side++)
        match->halves[side]++;
    int lead = match->halves[0] - match->halves[1];
    int games_left = match_is_in_play_off(match) ? 0 : match->best_of - match->games;
    if (abs(lead) > games_left * HALVES_PER_WIN)
        settle(match, leader_of(match), DECIDED_BY_PLAY);
    else if (game->lot != 0)
        settle(match, fixture_lot_winner(game), DECIDED_BY_LOT);
    else
        match->state = match->games < match->best_of + PLAY_OFF_GAMES ? MATCH_NEEDS_GAME : MATCH_NEEDS_LOT;
}

/* Games after the one that settles it count for nothing, so a correction can override them. */
static void add_game(struct match *match, const struct fixture *game)
{
    if (match->games++ == 0) match->first = game;
    match->last = game;
    if (match->decider) return;
    if (game->result == FIXTURE_PENDING)
        match->state = MATCH_IN_PLAY;
    else if (game->result == FIXTURE_BYE)
        settle(match, game->white, UNDECIDED);
    else if (game->result == FIXTURE_BOTH_FORFEITED)
        settle(match, leader_of(match), DECIDED_BY_FORFEIT);
    else if (fixture_is_forfeit(game))
        settle(match, fixture_winner(game), DECIDED_BY_FORFEIT);
    else
        score_game(match, game);
}

/* Among the first `count` fixtures. `instead` takes the place of the one with its number, if there is one. */
static struct match match_among(const struct tournament_state *state, int count,
                                const struct fixture *instead)
{
    struct match match = {.state = MATCH_SETTLED, .best_of = match_length(state)};
    for (const struct fixture *game = state->fixtures; game < state->fixtures + count; game++)
        if (game->round == instead->round && game->board == instead->board)
            add_game(&match, game->number == instead->number ? instead : game);
    return match;
}

struct match match_on_board(const struct tournament_state *state, int round, int board)
{
    return match_among(state, state->fixture_count,
                       &(struct fixture){.number = -1, .round = round, .board = board});
}

struct match match_up_to(const struct tournament_state *state, const struct fixture *game)
{
    return match_among(state, game->number, game);
}

struct match match_corrected(const struct tournament_state *state, const struct fixture *corrected)
{
    return match_among(state, state->fixture_count, corrected);
}

int match_loser(const struct match *match)
{
    if (match->winner == NOBODY) return NOBODY;
    return match->winner == match->first->white ? match->first->black : match->first->white;
}

bool has_third_place_match(const struct tournament_state *state)
{
    return state->rounds >= 2 && option_text(state->options, OPTION_THIRD_PLACE);
}

bool is_for_third_place(const struct tournament_state *state, const struct fixture *game)
{
    return has_third_place_match(state) && game->round == state->rounds && game->board == THIRD_PLACE_BOARD;
}
