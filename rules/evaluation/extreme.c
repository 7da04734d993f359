/* Extreme Chess: bishops and queens turn corners, so a piece is as safe as it is far from them. */
#include "rules/evaluation/shared_features.h"
#include "rules/games/extreme_search.h"

/* Of the 36 rolls, how many leave one piece so many squares, once each of the others has had one. */
static const int odds_of_distance[LONGEST_TRAVEL + 1] = {0, 36, 28, 18, 11, 6, 2};
enum { TEMPO = 14, KNIGHT_FACE = 3, ODDS_OF_KNIGHT = 11, FARTHEST_THREAT = 5 };

static const int worth[KIND_COUNT] = {85, 140, 500, 330, 1000, 0};
static const int advance[8] = {0, 0, 3, 12, 25, 80, 270, 0};

static const struct neural_net network = {
#include "rules/evaluation/weights/extreme.inc"
};

static void prepare(struct score_tables *tables, const struct game_state *state)
{
    (void)state;
    tables->network = &network;
    tables->nodes_per_effort = 900;
}

/* By kind, the squares at which a colour could capture within each distance. */
struct ranges {
    uint64_t within[KIND_COUNT][FARTHEST_THREAT + 1];
    uint64_t all;
};

static void find_ranges(struct ranges *ranges, const struct position *position, enum colour colour)
{
    uint64_t open = ~position_occupied(position);
    uint64_t bishops = position_pieces(position, colour, BISHOP),
             queens = position_pieces(position, colour, QUEEN);
    uint64_t north = position_pieces(position, colour, ROOK), south = north, east = north, west = north;
    uint64_t diagonal = 0, straight = 0, any_way = 0, jumps = 0;
    uint64_t bishop_homes = bishops, queen_homes = queens;
    for (int distance = 1; distance <= FARTHEST_THREAT; distance++) {
        uint64_t beside = shift_east(bishops) | shift_west(bishops),
                 row = shift_east(queens) | shift_west(queens);
        diagonal |= (beside << 8 | beside >> 8) & ~bishop_homes;
        any_way |= (row | (row | queens) << 8 | (row | queens) >> 8) & ~queen_homes;
        north <<= 8, south >>= 8, east = shift_east(east), west = shift_west(west);
        straight |= north | south | east | west;
        ranges->within[BISHOP][distance] = diagonal;
        ranges->within[ROOK][distance] = straight;
        ranges->within[QUEEN][distance] = any_way;
        bishops = diagonal & open, queens = any_way & open;
        north &= open, south &= open, east &= open, west &= open;
    }
    for (uint64_t rest = position_pieces(position, colour, KNIGHT); rest;)
        jumps |= knight_attacks(squares_pop(&rest));
    ranges->within[PAWN][FARTHEST_THREAT] = pawn_attacks(position_pieces(position, colour, PAWN), colour);
    ranges->within[KNIGHT][FARTHEST_THREAT] = jumps;
    ranges->within[KING][FARTHEST_THREAT] = king_attacks(position_king(position, colour));
    ranges->all = 0;
    for (enum kind kind = PAWN; kind < KIND_COUNT; kind++)
        ranges->all |= ranges->within[kind][FARTHEST_THREAT];
}

/* Of the 36 rolls, about how many let a piece of this kind capture on a square. */
static inline int odds_of_reaching(const struct ranges *ranges, enum kind kind, int square)
{
    if (!squares_have(ranges->within[kind][FARTHEST_THREAT], square)) return 0;
    if (kind == KNIGHT) return ODDS_OF_KNIGHT;
    int distance = 1;
    while (kind != PAWN && kind != KING && !squares_have(ranges->within[kind][distance], square))
        distance++;
    return odds_of_distance[distance];
}

/* The average profit of capturing on a square, in 36ths. */
static int profit_at(const struct position *position, const struct ranges *attack,
                     const struct ranges *defence, int square)
{
    int guard = 0, best = 0, prize = worth[position_kind_at(position, square)];
    for (enum kind kind = PAWN; kind < KIND_COUNT; kind++)
        guard = larger(guard, odds_of_reaching(defence, kind, square));
    for (enum kind kind = PAWN; kind < KIND_COUNT; kind++) {
        int stake = kind == KING ? worth[QUEEN] : worth[kind];
        best = larger(best,
                      odds_of_reaching(attack, kind, square) * (prize - stake * guard / ROLLS_OF_TWO_DICE));
    }
    return best;
}

/* A turn may hold several captures, but they share its squares. */
static int expected_captures(const struct position *position, const struct ranges ranges[2],
                             enum colour colour)
{
    enum colour them = colour_other(colour);
    int best = 0, sum = 0;
    for (uint64_t rest = ranges[colour].all & position->colours[them] & ~position->kinds[KING]; rest;) {
        int profit = profit_at(position, &ranges[colour], &ranges[them], squares_pop(&rest));
        best = larger(best, profit);
        sum += profit;
    }
    return (best + sum) / (2 * ROLLS_OF_TWO_DICE);
}

static int material_of(const struct position *position, enum colour colour)
{
    int sum = 0;
    for (enum kind kind = PAWN; kind < KING; kind++)
        sum += worth[kind] * squares_count(position_pieces(position, colour, kind));
    return sum;
}

static int placement_of(const struct position *position, enum colour colour, int enemy)
{
    int king = position_king(position, colour);
    int sum = 0;
    for (uint64_t rest = position_pieces(position, colour, PAWN); rest;)
        sum += advance[own_rank(colour, square_rank(squares_pop(&rest)))];
    return sum + (enemy > 1500 ? -20 * own_rank(colour, square_rank(king)) : 5 * centrality(king));
}

static bool can_answer(struct turn_search *search, const struct position *position, uint64_t movers,
                       int squares)
{
    return search_can_finish(search, position,
                             (struct turn_remainder){movers, 1, counts_up_to(squares), false});
}

/* The share of rolls that leave the colour to move, which is in check, no step. */
static double chance_of_mate(const struct position *position)
{
    uint64_t ours = position->colours[position->to_move], knights = ours & position->kinds[KNIGHT];
    struct turn_search search = {0};
    int distance = 1, fatal = 0;
    while (distance <= LONGEST_TRAVEL && !can_answer(&search, position, ours & ~knights, distance))
        distance++;
    if (distance == 1) return 0;
    bool knight_answers = can_answer(&search, position, knights, 1);
    for (int first = 1; first <= 6; first++)
        for (int second = 1; second <= 6; second++)
            fatal += (first == second || larger(first, second) < distance) &&
                     !(knight_answers && (first == KNIGHT_FACE || second == KNIGHT_FACE));
    return (double)fatal / ROLLS_OF_TWO_DICE;
}

static int formula(const struct game_state *state, const struct ranges *own, int captures)
{
    const struct position *position = &state->position;
    enum colour us = game_colour(state), them = colour_other(us);
    int ours = material_of(position, us), theirs = material_of(position, them);
    int score =
        TEMPO + ours + placement_of(position, us, theirs) - theirs - placement_of(position, them, ours);
    /* The other side's threats count for nothing here: several steps can answer them, and often do. */
    score += captures * 7 / 8;

    int our_king = position_king(position, us), their_king = position_king(position, them);
    score += 12 * squares_count(own->within[QUEEN][2] & king_attacks(their_king));
    if (ours > 2 * theirs + worth[BISHOP]) score += mop_up_bonus(our_king, their_king);
    if (theirs > 2 * ours + worth[BISHOP]) score -= mop_up_bonus(their_king, our_king);
    return scaled_for_quiet_turns(score, state);
}

/* How near a colour's pieces are to the other king and queen. */
static void add_reach(struct features *features, const struct position *position, const struct ranges *ranges,
                      enum colour colour)
{
    uint64_t court = king_attacks(position_king(position, colour_other(colour)));
    uint64_t queens = position_pieces(position, colour_other(colour), QUEEN);
    for (int distance = 1; distance <= 4; distance++)
        features_add(features, squares_count(ranges->within[QUEEN][distance] & court));
    features_add(features, squares_count(ranges->within[BISHOP][2] & court));
    features_add(features, squares_count(ranges->within[BISHOP][4] & court));
    features_add(features, squares_count(ranges->within[ROOK][FARTHEST_THREAT] & court));
    features_add(features, squares_count(ranges->all));
    int odds = 0;
    for (enum kind kind = PAWN; queens && kind < KING; kind++)
        odds = larger(odds, odds_of_reaching(ranges, kind, squares_first(queens)));
    features_add(features, odds);
}

static void describe(const struct score_tables *tables, const struct game_state *state,
                     struct features *features)
{
    (void)tables;
    const struct position *position = &state->position;
    enum colour us = game_colour(state), them = colour_other(us);
    struct ranges ranges[2];
    struct attack_map maps[2];
    find_ranges(&ranges[WHITE], position, WHITE);
    find_ranges(&ranges[BLACK], position, BLACK);
    map_attacks(maps, position);
    int captures = expected_captures(position, ranges, us);
    features_begin(features, formula(state, &ranges[us], captures), state, maps);
    features_add(features, captures);
    features_add(features, expected_captures(position, ranges, them));
    add_reach(features, position, &ranges[us], us);
    add_reach(features, position, &ranges[them], them);
    if (position_checkers(position, us)) features->loss = chance_of_mate(position);
}

/* Part of a turn is judged as if the turn ended there. */
static int score(const struct score_tables *tables, const struct game_state *state)
{
    if (game_needs(state) == NEEDS_ROLL) return tuned_score(tables, state);
    struct game_state ended = *state;
    ended.position.to_move = (uint8_t)colour_other(game_colour(state));
    ended.needs = NEEDS_ROLL;
    ended.moved = 0;
    return -tuned_score(tables, &ended);
}

const struct evaluation evaluation_extreme = {.noise_percent = 200,
                                              .growth = 45,
                                              .scores_ignore_roll = true,
                                              .calibration = {1.06, 1.08},
                                              .prepare = prepare,
                                              .describe = describe,
                                              .score = score};
