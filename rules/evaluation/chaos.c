/*
 * Chaosweaver Chess. One roll in six swaps the colours, so a lead in material soon belongs to either player
 * alike. What counts is how near each king is to mate now, and who moves next.
 */
#include "rules/evaluation/shared_terms.h"

static const int worth[KIND_COUNT] = {13, 17, 19, 26, 30, 0};

static void prepare(struct score_tables *tables, const struct game_state *state)
{
    (void)state;
    tables->nodes_per_effort = 3200;
}

/* The squares from which a colour could give check next move without being captured there. */
static int safe_checks(const struct position *position, const struct attack_map maps[2], enum colour colour)
{
    const struct attack_map *attack = &maps[colour], *defence = &maps[colour_other(colour)];
    int king = position_king(position, colour_other(colour));
    uint64_t occupied = position_occupied(position);
    uint64_t checks = (knight_attacks(king) & attack->by_kind[KNIGHT]) |
                      (bishop_attacks(king, occupied) & (attack->by_kind[BISHOP] | attack->by_kind[QUEEN])) |
                      (rook_attacks(king, occupied) & (attack->by_kind[ROOK] | attack->by_kind[QUEEN]));
    uint64_t unguarded = ~defence->once | (defence->by_kind[KING] & ~defence->twice & attack->twice);
    return squares_count(checks & unguarded & ~position->colours[colour]);
}

static int attack_of(const struct position *position, const struct attack_map maps[2], enum colour colour)
{
    static const int by_flights[9] = {128, 88, 47, 33, 23, 16, 14, 14, 14};
    int flights = squares_count(flight_squares(position, maps, colour_other(colour)));
    return 7 * smaller(maps[colour].pressure, 30) +
           by_flights[flights] * smaller(safe_checks(position, maps, colour), 4);
}

static int score(const struct score_tables *tables, const struct game_state *state)
{
    (void)tables;
    const struct position *position = &state->position;
    enum colour us = game_colour(state), them = colour_other(us);
    struct attack_map maps[2];
    map_attacks(maps, position);
    int material = 0;
    for (enum kind kind = PAWN; kind < KING; kind++)
        material += worth[kind] * (squares_count(position_pieces(position, us, kind)) -
                                   squares_count(position_pieces(position, them, kind)));
    int ours = attack_of(position, maps, us), theirs = attack_of(position, maps, them);
    if (game_mid_turn(state)) return material + ours - theirs / 4;
    /* In check there is no roll, so the checker keeps the attack. */
    if (game_needs(state) == NEEDS_STEP) return material * 2 / 3 - theirs * 3 / 5;
    /* The other side's attack is no threat, since an Inversion may hand it to the roller. A 2 or 5 may copy
     * the piece that just moved.
     */
    int copy = state->chaos.last_from == NO_SQUARE ? 0 : worth[state->chaos.last_kind] / 2;
    return material * 2 / 3 + ours + theirs / 8 + copy + 10;
}

static uint64_t hidden_state_key(const struct game_state *state)
{
    const struct chaos_state *chaos = &state->chaos;
    if (chaos->last_from == NO_SQUARE) return chaos->rewinds;
    return chaos->rewinds | (uint64_t)chaos->last_from << 8 | (uint64_t)chaos->last_to << 16 |
           (uint64_t)chaos->last_kind << 24 | (uint64_t)chaos->last_victim << 32;
}

const struct evaluation evaluation_chaos = {.noise_percent = 130,
                                            .growth = 10,
                                            .prepare = prepare,
                                            .score = score,
                                            .hidden_state_key = hidden_state_key};
