#include "rules/evaluation/shared_features.h"

enum { LARGEST_SCORE_SEEN = 1500 };

int safe_checks(const struct position *position, const struct attack_map maps[2], enum colour colour)
{
    const struct attack_map *attack = &maps[colour];
    int king = position_king(position, colour_other(colour));
    uint64_t occupied = position_occupied(position);
    uint64_t checks = (knight_attacks(king) & attack->by_kind[KNIGHT]) |
                      (bishop_attacks(king, occupied) & (attack->by_kind[BISHOP] | attack->by_kind[QUEEN])) |
                      (rook_attacks(king, occupied) & (attack->by_kind[ROOK] | attack->by_kind[QUEEN]));
    return squares_count(checks & safe_squares(maps, colour) & ~position->colours[colour]);
}

static inline void add_pieces(struct features *features, const struct position *position,
                              const struct attack_map maps[2], enum colour colour)
{
    const struct attack_map *own = &maps[colour];
    const uint64_t *kinds = position->kinds;
    uint64_t ours = position->colours[colour], pawns = ours & kinds[PAWN];
    uint64_t attacked = ours & maps[colour_other(colour)].once & ~kinds[KING];
    for (enum kind kind = PAWN; kind < KING; kind++)
        features_add(features, squares_count(ours & kinds[kind]));
    for (enum kind kind = KNIGHT; kind < KING; kind++)
        features_add(features, squares_count(own->by_kind[kind] & ~ours));
    features_add(features, squares_count(pawns & (rank_squares(3) | rank_squares(4))));
    features_add(features, squares_count(pawns & rank_squares(own_rank(colour, 5))));
    features_add(features, squares_count(pawns & rank_squares(own_rank(colour, 6))));
    features_add(features, squares_count(ours & ~pawns & ~rank_squares(own_rank(colour, 0))));
    features_add(features, squares_count(attacked));
    features_add(features, squares_count(attacked & ~own->once));
    features_add(features, (attacked & kinds[QUEEN]) != 0);
}

static inline void add_king(struct features *features, const struct position *position,
                            const struct attack_map maps[2], enum colour colour)
{
    const struct attack_map *own = &maps[colour], *enemy = &maps[colour_other(colour)];
    int king = position_king(position, colour);
    uint64_t weak = own->by_kind[KING] & ~own->twice & enemy->once;
    features_add(features, own_rank(colour, square_rank(king)));
    features_add(features, centrality(king));
    features_add(features, squares_have(enemy->once, king));
    features_add(features, squares_count(flight_squares(position, maps, colour)));
    features_add(features, squares_count(own->by_kind[KING] & position->colours[colour]));
    features_add(features, smaller(enemy->pressure, 30));
    features_add(features, squares_count(weak));
    features_add(features, (weak & enemy->by_kind[QUEEN] & enemy->twice) != 0);
    features_add(features, smaller(safe_checks(position, maps, colour_other(colour)), 4));
}

void features_begin(struct features *features, int score, const struct game_state *state,
                    const struct attack_map maps[2])
{
    features->score = score;
    features->win = features->loss = 0;
    features->count = 0;
    features_add(features, larger(-LARGEST_SCORE_SEEN, smaller(LARGEST_SCORE_SEEN, score)));
    for (int side = 0; side < 2; side++) {
        enum colour colour = side ? colour_other(game_colour(state)) : game_colour(state);
        add_pieces(features, &state->position, maps, colour);
        add_king(features, &state->position, maps, colour);
    }
}

int tuned_score(const struct score_tables *tables, const struct game_state *state)
{
    struct features features;
    state->variant->evaluation->describe(tables, state, &features);
    return neural_net_score(tables->network, &features);
}
