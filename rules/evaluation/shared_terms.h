/* The terms that several evaluations share. */
#pragma once

#include <stdlib.h>

#include "rules/board/position.h"
#include "rules/evaluation/evaluation.h"
#include "rules/variant_rules.h"

enum { ROLLS_OF_TWO_DICE = 36 };

/* 0 in a corner, and 6 on the four central squares. */
static inline int centrality(int square)
{
    int file = square_file(square), rank = square_rank(square);
    return smaller(file, 7 - file) + smaller(rank, 7 - rank);
}

static inline int king_distance(int a, int b)
{
    return larger(abs(square_file(a) - square_file(b)), abs(square_rank(a) - square_rank(b)));
}

static inline void phased_add(struct phased *sum, struct phased term, int times)
{
    sum->middle += term.middle * times;
    sum->end += term.end * times;
}

/* `force` is what is left on the board of `full_force`. */
static inline int phased_blend(struct phased term, int force, int full_force)
{
    force = smaller(force, full_force);
    return (term.middle * force + term.end * (full_force - force)) / full_force;
}

/* For the stronger side, once the other has little but its king: drive it to a corner, and follow. */
static inline int mop_up_bonus(int stronger_king, int weaker_king)
{
    return 14 * (6 - centrality(weaker_king)) + 12 * (7 - king_distance(stronger_king, weaker_king));
}

/* A lead counts for less as the draw by quiet turns comes nearer, which urges the leader on. */
static inline int scaled_for_quiet_turns(int score, const struct game_state *state)
{
    return larger(-SCORE_MAX, smaller(SCORE_MAX, score * (200 - state->quiet) / 200));
}

/* For skip_turn. */
static inline void pass_turn(struct game_state *state)
{
    state->position.to_move = (uint8_t)colour_other(game_colour(state));
    state->position.en_passant = NO_SQUARE;
}

/* What one colour's standard pieces attack. */
struct attack_map {
    uint64_t by_kind[KIND_COUNT];
    uint64_t once, twice;
    int mobility;
    int pressure; /* on the squares round the other king */
};

void map_attacks(struct attack_map maps[2], const struct position *position);

/* The squares next to a king that its own pieces do not fill and the enemy does not attack. */
static inline uint64_t flight_squares(const struct position *position, const struct attack_map maps[2],
                                      enum colour colour)
{
    return maps[colour].by_kind[KING] & ~position->colours[colour] & ~maps[colour_other(colour)].once;
}

/* Fills in scales->placement, with the worth of each kind included. */
void prepare_placement(struct score_tables *tables, const int worth[KIND_COUNT]);

/* Material, placement, pawns, mobility and the kings' safety, for the colour to move. */
int chess_score(const struct score_tables *tables, const struct position *position,
                const struct attack_map maps[2]);
