/* The two dice games, in which a threat is worth the chance of rolling the piece that makes it. */
#include "rules/board/moves.h"
#include "rules/evaluation/shared_terms.h"

/* Of the 36 rolls, how many allow at least one of so many kinds. */
static const int published_odds[KIND_COUNT + 1] = {0, 11, 20, 27, 32, 35, 36};
static const int classic_odds[KIND_COUNT + 1] = {0, 16, 24, 30, 34, 36, 36};

static const int worth[KIND_COUNT] = {100, 290, 300, 450, 950, 0};

/* The last piece of a kind is worth more, because its face is wasted without it. */
enum { FACE_IN_USE = 60 };

static void prepare(struct score_tables *tables, const struct game_state *state)
{
    (void)state;
    tables->nodes_per_effort = 3200;
    prepare_placement(tables, worth);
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

static int dice_score(const struct score_tables *tables, const struct game_state *state,
                      const struct attack_map maps[2], const int *odds)
{
    const struct position *position = &state->position;
    enum colour us = game_colour(state), them = colour_other(us);
    int score = chess_score(tables, position, maps);
    for (enum kind kind = PAWN; kind < KING; kind++)
        score +=
            FACE_IN_USE * (!position_pieces(position, them, kind) - !position_pieces(position, us, kind));
    /* A check has to be answered first, and so leaves the checker's other threats standing. */
    bool in_check = maps[them].once & position_pieces(position, us, KING);
    score += expected_capture(position, maps, us, odds) / (in_check ? 2 : 1);
    score -= expected_capture(position, maps, them, odds) * (in_check ? 9 : 6) / 10;
    return scaled_for_quiet_turns(score, state);
}

static int published_score(const struct score_tables *tables, const struct game_state *state)
{
    struct attack_map maps[2];
    map_attacks(maps, &state->position);
    return dice_score(tables, state, maps, published_odds);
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

static double chance_of_king_capture(const struct position *position, const struct attack_map maps[2],
                                     enum colour by)
{
    uint64_t king = position_pieces(position, colour_other(by), KING);
    return (double)classic_odds[kinds_attacking(&maps[by], king)] / ROLLS_OF_TWO_DICE;
}

static int classic_score(const struct score_tables *tables, const struct game_state *state)
{
    const struct position *position = &state->position;
    struct attack_map maps[2];
    map_attacks(maps, position);
    /* Any check may end the game, so material decides less than it does elsewhere. */
    int score = dice_score(tables, state, maps, classic_odds) * 2 / 3;
    double peril = chance_of_king_capture(position, maps, colour_other(game_colour(state)));
    if (peril > 0) {
        double stuck = 1 - (double)classic_odds[kinds_answering_check(position)] / ROLLS_OF_TWO_DICE;
        score = with_chance(score, -stuck * peril / (1 - stuck * (1 - peril)));
    }
    return with_chance(score, chance_of_king_capture(position, maps, game_colour(state)));
}

const struct evaluation evaluation_dice = {.noise_percent = 100,
                                           .growth = 12,
                                           .scores_ignore_roll = true,
                                           .prepare = prepare,
                                           .score = published_score};

const struct evaluation evaluation_dice_classic = {.noise_percent = 80,
                                                   .growth = 11,
                                                   .scores_ignore_roll = true,
                                                   .prepare = prepare,
                                                   .score = classic_score};
