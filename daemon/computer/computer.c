#include "daemon/computer/computer.h"

#include "daemon/computer/search.h"

/* It takes a draw when it stands worse, or no better after many quiet turns. */
enum { WORSE = -120, NO_BETTER = 25, LONG_GAME = 80, LONG_QUIET = 24, FEW_PIECES = 6 };

void computer_choose(const struct game_state *state, const struct repetitions *repetitions, int level,
                     uint64_t seed, const atomic_bool *abandoned, struct chosen_turn *turn)
{
    level_choose(state, repetitions, level_numbered(level), seed, abandoned, turn);
}

/* For the player to act. */
static int quick_score(const struct game_state *state)
{
    static const struct level glance = {.effort = 1, .turns = 1};
    if (game_needs(state) == NEEDS_STEP) {
        struct chosen_turn turn;
        level_choose(state, NULL, &glance, 0, NULL, &turn);
        return turn.score;
    }
    struct search *search = search_begin(state, &glance, 0);
    int score = score_of_outlook(search_outlook(search, state, game_player(state)));
    search_end(search);
    return score;
}

bool computer_accepts_draw(const struct game_state *state, int player)
{
    if (!state->variant->allows_draws || game_needs(state) == NEEDS_NOTHING) return false;
    if (game_cannot_win(state, player)) return true;
    int score = quick_score(state);
    bool going_nowhere = state->turns >= LONG_GAME || state->quiet >= LONG_QUIET ||
                         squares_count(position_occupied(&state->position)) <= FEW_PIECES;
    return (game_player(state) == player ? score : -score) <= (going_nowhere ? NO_BETTER : WORSE);
}
