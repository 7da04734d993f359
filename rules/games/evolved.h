/* Chess Evolved's own view of a state, for its files and its evaluation. Nothing outside rules/ uses it. */
#pragma once

#include "rules/army/army.h"
#include "rules/game.h"

/* The kind behind a FEN letter, or NULL if that colour's army has none. */
static inline const struct army_kind *evolved_kind_of(const struct game_state *state, char piece)
{
    return army_find_kind(state->armies[piece_colour(piece)], piece);
}

/* The kind on a square, or NULL if it is empty. */
static inline const struct army_kind *evolved_kind_at(const struct game_state *state, int square)
{
    return evolved_kind_of(state, state->evolved.pieces[square]);
}

/* The pieces of `colour` that could capture the other Leader if it were their move, Cowardice included. */
uint64_t evolved_leader_attackers(const struct game_state *state, enum colour colour);

/* Whether either side can force the capture of the Leader within its first two moves. Its work is bounded. */
struct quick_win evolved_find_quick_win(const struct army *white, const struct army *black, bool is_glance);
