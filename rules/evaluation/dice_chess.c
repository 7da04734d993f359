/* The two dice games, in which a threat is worth the chance of rolling the piece that makes it. */
#include "rules/board/moves.h"
#include "rules/evaluation/shared_features.h"

/* Of the 36 rolls, how many allow at least one of so many kinds. */
static const int published_odds[KIND_COUNT + 1] = {0, 11, 20, 27, 32, 35, 36};
static const int classic_odds[KIND_COUNT + 1] = {0, 16, 24, 30, 34, 36, 36};

static const int worth[KIND_COUNT] = {100, 290, 300, 450, 950, 0};

/* The last piece of a kind is worth more, because its face is wasted without it. */
enum { FACE_IN_USE = 60 };

static const struct neural_net published_network = {
#include "rules/evaluation/weights/dice.inc"
};

static const struct neural_net classic_network = {
#include "rules/evaluation/weights/dice-classic.inc"
};

static void prepare_published(struct score_tables *tables, const struct game_state *state)
{
    (void)state;
    tables->nodes_per_effort = 3200;
    tables->network = &published_network;
    prepare_placement(tables, worth);
}

static void prepare_classic(struct score_tables *tables, const struct game_state *state)
{
    prepare_published(tables, state);
    tables->network = &classic_network;
}

static int kinds_attacking(const struct attack_map *map, uint64_t squares)
{
    int kinds = 0;
    for (enum kind kind = PAWN; kind < KIND_COUNT; kind++)
        kinds += (map->by_kind[kind] & squares) != 0;
    return kinds;
}

static int best_capture(const struct position *position, const struct attack_map maps[2], enum colour colour,
                        enum kind kind, const int *odds)
{
    const struct attack_map *defence = &maps[colour_other(colour)];
    uint64_t victims = maps[colour].by_kind[kind] & position->colours[colour_other(colour)];
    if (kind == KING) victims &= ~defence->once;
    int best = 0;
    while (victims) {
        int square = squares_pop(&victims);
        int risk = worth[kind] * odds[kinds_attacking(defence, square_bit(square))] / ROLLS_OF_TWO_DICE;
        best = larger(best, worth[position_kind_at(position, square)] - risk);
    }
    uint64_t ahead =
        shift_forward(position_pieces(position, colour, PAWN), colour) & ~position_occupied(position);
    return kind == PAWN && (ahead & END_RANKS) ? larger(best, worth[QUEEN] * 2 / 3) : best;
}

/* What a colour would win on average with one roll. */
static int expected_capture(const struct position *position, const struct attack_map maps[2],
                            enum colour colour, const int *odds)
{
    int gains[KIND_COUNT], count = 0, sum = 0;
    for (enum kind kind = PAWN; kind < KIND_COUNT; kind++) {
        int gain = best_capture(position, maps, colour, kind, odds);
        if (!gain) continue;
        int place = count++;
        for (; place > 0 && gains[place - 1] < gain; place--)
            gains[place] = gains[place - 1];
        gains[place] = gain;
    }
    for (int i = 0; i < count; i++)
        sum += gains[i] * (odds[i + 1] - odds[i]);
    return sum / ROLLS_OF_TWO_DICE;
}

/* `captures` is by colour. */
static int formula(const struct score_tables *tables, const struct game_state *state,
                   const struct attack_map maps[2], const int captures[2])
{
    const struct position *position = &state->position;
    enum colour us = game_colour(state), them = colour_other(us);
    int score = chess_score(tables, position, maps);
    for (enum kind kind = PAWN; kind < KING; kind++)
        score +=
            FACE_IN_USE * (!position_pieces(position, them, kind) - !position_pieces(position, us, kind));
    /* A check has to be answered first, and so leaves the checker's other threats standing. */
    bool in_check = maps[them].once & position_pieces(position, us, KING);
    score += captures[us] / (in_check ? 2 : 1) - captures[them] * (in_check ? 9 : 6) / 10;
    return scaled_for_quiet_turns(score, state);
}

/* How many of a colour's faces would let it move, capture, and give check. */
static void add_faces(struct features *features, const struct position *position,
                      const struct attack_map *map, enum colour colour)
{
    uint64_t ours = position->colours[colour], theirs = position->colours[colour_other(colour)];
    uint64_t occupied = ours | theirs;
    int king = position_king(position, colour_other(colour)), checking = 0;
    uint64_t pushes = shift_forward(ours & position->kinds[PAWN], colour) & ~occupied;
    uint64_t diagonals = bishop_attacks(king, occupied), lines = rook_attacks(king, occupied);
    const uint64_t checks[KING] = {0, knight_attacks(king), diagonals, lines, diagonals | lines};
    for (enum kind kind = KNIGHT; kind < KING; kind++)
        checking += (map->by_kind[kind] & checks[kind] & ~ours) != 0;
    features_add(features, kinds_attacking(map, ~ours));
    features_add(features, kinds_attacking(map, theirs & ~position->kinds[PAWN]));
    features_add(features, kinds_attacking(map, theirs & position->kinds[QUEEN]));
    features_add(features, kinds_attacking(map, king_attacks(king)));
    features_add(features, checking);
    features_add(features, (pawn_attacks(pushes, colour) & theirs & ~position->kinds[PAWN]) != 0);
}

static int kinds_answering_check(const struct position *position)
{
    int kinds = 0;
    for (enum kind kind = PAWN; kind < KIND_COUNT; kind++) {
        struct moves moves;
        moves_find(&moves, position, position->to_move, position->kinds[kind]);
        kinds += moves_any(&moves);
    }
    return kinds;
}

/* What the two games have in common. Returns the number of kinds that can answer a check, if there is one. */
static int describe_both(const struct score_tables *tables, const struct game_state *state,
                         const struct attack_map maps[2], const int *odds, struct features *features)
{
    const struct position *position = &state->position;
    enum colour us = game_colour(state), them = colour_other(us);
    int captures[2] = {expected_capture(position, maps, WHITE, odds),
                       expected_capture(position, maps, BLACK, odds)};
    bool in_check = maps[them].once & position_pieces(position, us, KING);
    int answers = in_check ? kinds_answering_check(position) : 0;
    features_begin(features, formula(tables, state, maps, captures), state, maps);
    features_add(features, captures[us]);
    features_add(features, captures[them]);
    features_add(features, answers);
    add_faces(features, position, &maps[us], us);
    add_faces(features, position, &maps[them], them);
    return answers;
}

static void describe_published(const struct score_tables *tables, const struct game_state *state,
                               struct features *features)
{
    struct attack_map maps[2];
    map_attacks(maps, &state->position);
    describe_both(tables, state, maps, published_odds, features);
}

static double chance_of_king_capture(const struct position *position, const struct attack_map maps[2],
                                     enum colour by)
{
    uint64_t king = position_pieces(position, colour_other(by), KING);
    return (double)classic_odds[kinds_attacking(&maps[by], king)] / ROLLS_OF_TWO_DICE;
}

static void describe_classic(const struct score_tables *tables, const struct game_state *state,
                             struct features *features)
{
    const struct position *position = &state->position;
    struct attack_map maps[2];
    map_attacks(maps, position);
    int answers = describe_both(tables, state, maps, classic_odds, features);
    /* Any check may end the game, so material decides less than it does elsewhere. */
    features->score = features->score * 2 / 3;
    features->win = chance_of_king_capture(position, maps, game_colour(state));
    double peril = chance_of_king_capture(position, maps, colour_other(game_colour(state)));
    double stuck = 1 - (double)classic_odds[answers] / ROLLS_OF_TWO_DICE;
    if (peril > 0) features->loss = stuck * peril / (1 - stuck * (1 - peril));
}

const struct evaluation evaluation_dice = {.noise_percent = 100,
                                           .calibration = {1.1, 1.2},
                                           .growth = 12,
                                           .scores_ignore_roll = true,
                                           .prepare = prepare_published,
                                           .describe = describe_published,
                                           .score = tuned_score};

const struct evaluation evaluation_dice_classic = {.noise_percent = 80,
                                                   .calibration = {1.26, 1.14},
                                                   .growth = 11,
                                                   .scores_ignore_roll = true,
                                                   .prepare = prepare_classic,
                                                   .describe = describe_classic,
                                                   .score = tuned_score};
