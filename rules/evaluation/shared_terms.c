#include "rules/evaluation/shared_terms.h"

enum { FULL_FORCE = 24, MOST_PRESSURE = 40 };

static inline void map_add(struct attack_map *map, enum kind kind, uint64_t attacks)
{
    map->by_kind[kind] |= attacks;
    map->twice |= map->once & attacks;
    map->once |= attacks;
}

static inline void map_kind(struct attack_map *map, const struct position *position, enum colour colour,
                            enum kind kind)
{
    static const struct {
        int per_square, usual_squares, pressure;
    } weights[KIND_COUNT] = {
        [KNIGHT] = {4, 4, 2}, [BISHOP] = {4, 6, 2}, [ROOK] = {3, 6, 3}, [QUEEN] = {1, 12, 4}};
    enum colour them = colour_other(colour);
    uint64_t safe = ~position->colours[colour] & ~pawn_attacks(position_pieces(position, them, PAWN), them);
    uint64_t court = king_attacks(position_king(position, them));
    for (uint64_t rest = position_pieces(position, colour, kind); rest;) {
        uint64_t attacks = piece_attacks(kind, squares_pop(&rest), position_occupied(position));
        map_add(map, kind, attacks);
        map->mobility +=
            weights[kind].per_square * (squares_count(attacks & safe) - weights[kind].usual_squares);
        if (attacks & court) map->pressure += weights[kind].pressure + squares_count(attacks & court);
    }
}

void map_attacks(struct attack_map maps[2], const struct position *position)
{
    for (enum colour colour = WHITE; colour <= BLACK; colour++) {
        struct attack_map map = {0};
        map_add(&map, PAWN, pawn_attacks(position_pieces(position, colour, PAWN), colour));
        map_kind(&map, position, colour, KNIGHT);
        map_kind(&map, position, colour, BISHOP);
        map_kind(&map, position, colour, ROOK);
        map_kind(&map, position, colour, QUEEN);
        map_add(&map, KING, king_attacks(position_king(position, colour)));
        maps[colour] = map;
    }
}

static struct phased placement_of(enum kind kind, int square)
{
    static const int pawn_files[8] = {-2, 0, 3, 9, 9, 1, -2, -2}, pawn_ranks[8] = {0, -1, 1, 3, 3, 4, 4, 0};
    static const int king_files[8] = {20, 32, 15, -15, -5, -10, 35, 22};
    int file = square_file(square), rank = square_rank(square), centre = centrality(square) - 3;
    switch (kind) {
    case PAWN: return (struct phased){pawn_files[file] * pawn_ranks[rank] - 12, 10 + 4 * rank};
    case KNIGHT: return (struct phased){8 * centre + 3 * smaller(rank, 5) - 8, 8 * centre - 10};
    case BISHOP: return (struct phased){3 * centre - (rank == 0 ? 12 : 0), 4 * centre};
    case ROOK: return (struct phased){3 * smaller(file, 7 - file) + (rank == 6 ? 18 : 0) - 25, 25};
    case QUEEN: return (struct phased){centre - (rank > 1 ? 6 : 0), 6 * centre + 20};
    default: return (struct phased){king_files[file] - 24 * smaller(rank, 4), 11 * centre};
    }
}

void prepare_placement(struct score_tables *tables, const int worth[KIND_COUNT])
{
    for (enum kind kind = PAWN; kind < KIND_COUNT; kind++) {
        for (int square = 0; square < SQUARE_COUNT; square++) {
            struct phased bonus = placement_of(kind, square);
            tables->placement[kind][square] =
                (struct phased){worth[kind] + bonus.middle, worth[kind] + bonus.end};
        }
    }
}

/* These squares and all that lie ahead of them. */
static inline uint64_t fill_forward(uint64_t squares, enum colour colour)
{
    for (int shift = 8; shift <= 32; shift *= 2)
        squares |= colour == WHITE ? squares << shift : squares >> shift;
    return squares;
}

static inline uint64_t files_of(uint64_t squares)
{
    return fill_forward(fill_forward(squares, WHITE), BLACK);
}

static inline uint64_t with_adjacent_files(uint64_t squares)
{
    return squares | shift_east(squares) | shift_west(squares);
}

static inline void add_passed_pawns(struct phased *sum, const struct position *position, enum colour colour)
{
    static const struct phased by_rank[8] = {{0, 0},   {0, 5},   {2, 8},    {8, 20},
                                             {20, 42}, {40, 80}, {70, 130}, {0, 0}};
    enum colour them = colour_other(colour);
    uint64_t guarded =
        with_adjacent_files(fill_forward(shift_forward(position_pieces(position, them, PAWN), them), them));
    for (uint64_t rest = position_pieces(position, colour, PAWN) & ~guarded; rest;) {
        int square = squares_pop(&rest), rank = own_rank(colour, square_rank(square));
        int ahead = square + (colour == WHITE ? 8 : -8);
        int escort = 2 * king_distance(position_king(position, them), ahead) -
                     king_distance(position_king(position, colour), ahead);
        phased_add(sum, by_rank[rank], 1);
        sum->end += 3 * larger(rank - 2, 0) * escort;
        if (squares_have(position_occupied(position), ahead)) sum->end -= by_rank[rank].end / 3;
    }
}

static inline void add_structure(struct phased *sum, const struct position *position, enum colour colour)
{
    static const struct phased doubled = {-10, -18}, isolated = {-10, -10}, half_open = {14, 4},
                               open = {14, 2}, bishop_pair = {28, 45}, shelter = {12, 0},
                               bare_file = {-22, 0};
    uint64_t pawns = position_pieces(position, colour, PAWN), files = files_of(pawns);
    uint64_t free_rooks = position_pieces(position, colour, ROOK) & ~files;
    uint64_t king = position_pieces(position, colour, KING),
             roof = shift_forward(with_adjacent_files(king), colour);
    phased_add(sum, doubled, squares_count(pawns & fill_forward(shift_forward(pawns, colour), colour)));
    phased_add(sum, isolated, squares_count(pawns & ~shift_east(files) & ~shift_west(files)));
    phased_add(sum, half_open, squares_count(free_rooks));
    if (free_rooks) phased_add(sum, open, squares_count(free_rooks & ~files_of(position->kinds[PAWN])));
    phased_add(sum, bishop_pair, squares_count(position_pieces(position, colour, BISHOP)) > 1);
    phased_add(sum, shelter, squares_count(pawns & (roof | shift_forward(roof, colour))));
    phased_add(sum, bare_file, !(king & files));
}

static inline struct phased side_score(const struct score_tables *tables, const struct position *position,
                                       const struct attack_map *map, enum colour colour)
{
    struct phased sum = {map->mobility, map->mobility};
    for (enum kind kind = PAWN; kind < KIND_COUNT; kind++)
        for (uint64_t rest = position_pieces(position, colour, kind); rest;)
            phased_add(&sum, tables->placement[kind][squares_pop(&rest) ^ (colour == WHITE ? 0 : 56)], 1);
    add_passed_pawns(&sum, position, colour);
    add_structure(&sum, position, colour);
    int pressure = smaller(map->pressure, MOST_PRESSURE);
    sum.middle += pressure * pressure / (position_pieces(position, colour, QUEEN) ? 3 : 8);
    return sum;
}

static inline int force_of(const struct position *position, enum colour colour)
{
    const uint64_t *kinds = position->kinds;
    uint64_t ours = position->colours[colour];
    return squares_count(ours & (kinds[KNIGHT] | kinds[BISHOP])) + 2 * squares_count(ours & kinds[ROOK]) +
           4 * squares_count(ours & kinds[QUEEN]);
}

/* What a lead is worth once the pawns are gone or the other king is nearly alone. */
static int lead_in_ending(int lead, const struct position *position, enum colour leader, const int forces[2])
{
    enum colour other = colour_other(leader);
    bool only_knights = !(position->colours[leader] & ~position->kinds[KING] & ~position->kinds[KNIGHT]);
    if (!position_pieces(position, leader, PAWN) && forces[leader] - forces[other] <= (only_knights ? 2 : 1))
        return lead / 8;
    if (forces[other] > 2 || forces[leader] - forces[other] < 2) return lead;
    return lead + mop_up_bonus(position_king(position, leader), position_king(position, other));
}

int chess_score(const struct score_tables *tables, const struct position *position,
                const struct attack_map maps[2])
{
    struct phased sum = side_score(tables, position, &maps[WHITE], WHITE);
    phased_add(&sum, side_score(tables, position, &maps[BLACK], BLACK), -1);
    int forces[2] = {force_of(position, WHITE), force_of(position, BLACK)};
    int score = phased_blend(sum, forces[WHITE] + forces[BLACK], FULL_FORCE);
    enum colour leader = score >= 0 ? WHITE : BLACK;
    int lead = score ? lead_in_ending(abs(score), position, leader, forces) : 0;
    return leader == position->to_move ? lead : -lead;
}
