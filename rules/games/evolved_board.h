/* The inside of Chess Evolved: what its files share. */
#pragma once

#include "rules/army/routes.h"
#include "rules/games/evolved.h"
#include "rules/variant_rules.h"

/* A route longer than this cannot take a Leader if it passes over an enemy. */
enum { LONGEST_LEAP_AT_LEADER = 3 };

/* Routes are compiled for White, so Black's are walked on a board turned top to bottom. Both undo themselves.
 */
static inline int square_facing(enum colour colour, int square)
{
    return colour == WHITE ? square : square ^ 56;
}

static inline uint64_t squares_facing(enum colour colour, uint64_t squares)
{
    return colour == WHITE ? squares : __builtin_bswap64(squares);
}

/* These two mean something only if `from` is among the route's origins. */
static inline int route_end(const struct route *route, int from)
{
    return (from + 8 * route->ranks + route->files) & 63;
}

static inline uint64_t route_between(const struct route *route, int from)
{
    return route->between << ((from - route->first_origin) & 63);
}

/* The routes that could lead from one square to the other, if they stay on the board. */
static inline struct route_list routes_toward(const struct route_list *list, enum colour colour, int from,
                                              int to)
{
    int ranks = square_rank(to) - square_rank(from);
    return routes_ending(list, square_file(to) - square_file(from), colour == WHITE ? ranks : -ranks);
}

static inline bool is_far_rank(enum colour colour, int square)
{
    return square_rank(square_facing(colour, square)) == 7;
}

/* The pieces that stand in the way of that kind's moves. */
static inline uint64_t evolved_obstacles(const struct game_state *state, enum colour colour, enum leap leap)
{
    if (leap == LEAP_ALL) return 0;
    return leap == LEAP_OWN ? state->position.colours[colour_other(colour)]
                            : position_occupied(&state->position);
}

static inline int evolved_defensive_count(const struct game_state *state, enum colour colour)
{
    return squares_count(state->evolved.defensive & state->position.colours[colour]);
}

/* evolved_board.c */

void evolved_set_up(struct game_state *state);
/* The square must be empty and the piece of a known kind. It counts as having moved. */
void evolved_put(struct game_state *state, int square, char piece);
/* Returns what stood there, if anything. */
char evolved_lift(struct game_state *state, int square);
/* Changes the board alone for a legal step. */
void evolved_move_pieces(struct game_state *state, struct step step);

/* evolved_steps.c */

/* Those of these pieces of `colour` that the other could capture by any means but Cowardice. */
uint64_t evolved_in_danger(const struct game_state *state, enum colour colour, uint64_t pieces);
bool evolved_may_become(const struct game_state *state, int rookie_square, const struct army_kind *kind);
bool evolved_has_step(const struct game_state *state);
void evolved_list_steps(const struct game_state *state, struct step_sink *sink);

/* evolved_refusals.c */

enum refusal_reason evolved_judge_step(const struct game_state *state, struct step step,
                                       struct refusal *refusal);

/* evolved_house.c */

/* Ends the game if the player to act has no move, and no house ability that might stand in for one. */
void evolved_judge_stalemate(struct game_state *state, const struct trace *trace);
bool evolved_allows_house(const struct game_state *state);
enum refusal_reason evolved_house(struct game_state *state, const struct step *changes, size_t count,
                                  bool spend, const struct trace *trace, struct refusal *refusal);
