/*
 * The Marquis de Sade Chess, where losing is winning. Half of all rolls move the opponent's pieces, so a
 * player wants few pieces, strong enemies, and those enemies close to a king that has nowhere to go.
 */
#include "rules/evaluation/shared_features.h"

/* What it costs to own a piece: it has to be lost, and meanwhile it is the opponent's tool. */
static const int burden[KIND_COUNT] = {72, 55, 82, 155, 130, 0};

static const struct neural_net network = {
#include "rules/evaluation/weights/sade.inc"
};

static void prepare(struct score_tables *tables, const struct game_state *state)
{
    (void)state;
    tables->network = &network;
    tables->nodes_per_effort = 2000;
}

/* How ready the other colour's pieces are to mate this one's king. */
static int nearness_of_mate(const struct position *position, const struct attack_map maps[2],
                            enum colour colour)
{
    const struct attack_map *own = &maps[colour], *tools = &maps[colour_other(colour)];
    uint64_t unguarded = own->by_kind[KING] & ~own->twice;
    int flights = squares_count(flight_squares(position, maps, colour));
    int nearness = 3 * smaller(tools->pressure, 20) + tools->mobility / 5;
    if (unguarded & tools->once) nearness += 12;
    if (unguarded & tools->by_kind[QUEEN]) nearness += 48;
    if (unguarded & tools->by_kind[QUEEN] & tools->twice) nearness += flights <= 2 ? 175 : 110;
    if (position_pieces(position, colour_other(colour), QUEEN))
        nearness += 15 * smaller(squares_count(unguarded), 3);
    return nearness;
}

static int side_score(const struct position *position, const struct attack_map maps[2], enum colour colour,
                      bool rolls_next)
{
    uint64_t pieces = position->colours[colour] & ~position->kinds[KING];
    int chances = nearness_of_mate(position, maps, colour) +
                  24 * smaller(squares_count(pieces & maps[colour_other(colour)].once), 4);
    /* Each of the last few pieces matters more than the one before. */
    int prospects =
        1800 / (squares_count(pieces) + 1) + (rolls_next ? chances * 3 / 2 + 15 : chances * 3 / 5);
    for (enum kind kind = PAWN; kind < KING; kind++)
        prospects -= burden[kind] * squares_count(pieces & position->kinds[kind]);
    return prospects;
}

static void add_side(struct features *features, const struct game_state *state,
                     const struct attack_map maps[2], enum colour colour)
{
    const struct position *position = &state->position;
    const struct attack_map *tools = &maps[colour_other(colour)];
    int king = position_king(position, colour), captive = 0;
    uint64_t occupied = position_occupied(position);
    uint64_t unguarded = maps[colour].by_kind[KING] & ~maps[colour].twice, approaches = 0;
    for (uint64_t rest = unguarded; rest;)
        approaches |= piece_attacks(QUEEN, squares_pop(&rest), occupied);
    for (enum kind kind = KNIGHT; kind < KING; kind++)
        if (state->sade.captured[colour][kind]) captive = burden[kind];
    features_add(features, 240 / squares_count(position->colours[colour]));
    features_add(features, captive);
    features_add(features, nearness_of_mate(position, maps, colour));
    features_add(features, squares_count(unguarded));
    features_add(features, (unguarded & tools->by_kind[QUEEN]) != 0);
    features_add(features, (approaches & tools->by_kind[QUEEN]) != 0);
    features_add(features, squares_count(piece_attacks(QUEEN, king, occupied) & ~occupied));
    features_add(features,
                 squares_count(shift_forward(position_pieces(position, colour, PAWN), colour) & ~occupied));
    /* In mid-turn: whether the queen that could mate this king has had her move. */
    features_add(features, (state->moved & position_pieces(position, colour_other(colour), QUEEN)) != 0);
}

static void describe(const struct score_tables *tables, const struct game_state *state,
                     struct features *features)
{
    (void)tables;
    const struct position *position = &state->position;
    enum colour us = game_colour(state), them = colour_other(us);
    bool mid_turn = game_mid_turn(state), moves_theirs = state->moved & position->colours[them];
    struct attack_map maps[2];
    map_attacks(maps, position);
    features_begin(features,
                   side_score(position, maps, us, true) - side_score(position, maps, them, mid_turn), state,
                   maps);
    add_side(features, state, maps, us);
    add_side(features, state, maps, them);
    features_add(features, mid_turn);
    features_add(features, mid_turn && moves_theirs ? state->sade.moves_left : 0);
}

static uint64_t hidden_state_key(const struct game_state *state)
{
    uint64_t captives = 0;
    for (enum colour colour = WHITE; colour <= BLACK; colour++)
        for (enum kind kind = KNIGHT; kind < KING; kind++)
            captives = captives << 8 | state->sade.captured[colour][kind];
    return captives;
}

const struct evaluation evaluation_sade = {.noise_percent = 110,
                                           .growth = 13,
                                           .least_listing_effort = 30,
                                           .calibration = {1.32, 1.14},
                                           .prepare = prepare,
                                           .describe = describe,
                                           .score = tuned_score,
                                           .hidden_state_key = hidden_state_key};
