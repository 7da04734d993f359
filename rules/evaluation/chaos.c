/*
 * Chaosweaver Chess. One roll in six swaps the colours, so a lead in material soon belongs to either player
 * alike. What counts is how near each king is to mate now, and who moves next.
 */
#include "rules/board/moves.h"
#include "rules/evaluation/shared_features.h"

static const int worth[KIND_COUNT] = {13, 17, 19, 26, 30, 0};

/* A mate in one that is found at a glance may be foiled by a pin. */
static const double nearly_certain = 0.9;

static const struct neural_net network = {
#include "rules/evaluation/weights/chaos.inc"
};

static void prepare(struct score_tables *tables, const struct game_state *state)
{
    (void)state;
    tables->network = &network;
    tables->nodes_per_effort = 2000;
}

static int attack_of(const struct position *position, const struct attack_map maps[2], enum colour colour)
{
    static const int by_flights[9] = {128, 88, 47, 33, 23, 16, 14, 14, 14};
    int flights = squares_count(flight_squares(position, maps, colour_other(colour)));
    return 7 * smaller(maps[colour].pressure, 30) +
           by_flights[flights] * smaller(safe_checks(position, maps, colour), 4);
}

static int formula(const struct game_state *state, int ours, int theirs)
{
    const struct position *position = &state->position;
    enum colour us = game_colour(state), them = colour_other(us);
    int material = 0;
    for (enum kind kind = PAWN; kind < KING; kind++)
        material += worth[kind] * (squares_count(position_pieces(position, us, kind)) -
                                   squares_count(position_pieces(position, them, kind)));
    if (game_mid_turn(state)) return material + ours - theirs / 4;
    /* In check there is no roll, so the checker keeps the attack. */
    if (game_needs(state) == NEEDS_STEP) return material * 2 / 3 - theirs * 3 / 5;
    /* The other side's attack is no threat, since an Inversion may hand it to the roller. A 2 or 5 may copy
     * the piece that just moved.
     */
    int copy = state->chaos.last_from == NO_SQUARE ? 0 : worth[state->chaos.last_kind] / 2;
    return material * 2 / 3 + ours + theirs / 8 + copy + 10;
}

static int glance(const struct game_state *state)
{
    struct attack_map maps[2];
    map_attacks(maps, &state->position);
    return formula(state, attack_of(&state->position, maps, game_colour(state)),
                   attack_of(&state->position, maps, colour_other(game_colour(state))));
}

/* What a colour's safe checks would achieve. */
struct checks {
    const struct position *position;
    enum colour colour;
    int king;
    uint64_t occupied; /* but for that king, who cannot hide behind himself */
    uint64_t flights, safe;
    int mates, fewest_flights;
};

enum { NO_CHECK = 6, MOST_ANSWERS_TRIED = 4 };

static struct checks checks_begin(const struct position *position, const struct attack_map maps[2],
                                  enum colour colour)
{
    enum colour them = colour_other(colour);
    int king = position_king(position, them);
    return (struct checks){.position = position,
                           .colour = colour,
                           .king = king,
                           .occupied = position_occupied(position) ^ square_bit(king),
                           .flights = flight_squares(position, maps, them),
                           .safe = ~position->colours[colour] & safe_squares(maps, colour),
                           .fewest_flights = NO_CHECK};
}

/* `from` is NO_SQUARE for a new piece. Pins and discovered checks are overlooked. */
static void try_checks(struct checks *checks, enum kind kind, int from, uint64_t targets)
{
    for (targets &= checks->safe; targets;) {
        int to = squares_pop(&targets);
        uint64_t left = checks->flights & ~piece_attacks(kind, to, checks->occupied);
        checks->fewest_flights = smaller(checks->fewest_flights, squares_count(left));
        if (left || checks->mates > 1) continue;
        struct position after = *checks->position;
        if (from != NO_SQUARE) position_lift(&after, from);
        position_lift(&after, to);
        position_put(&after, checks->colour, kind, to);
        checks->mates += !position_has_move(&after, colour_other(checks->colour));
    }
}

static struct checks checks_by_moves(const struct position *position, const struct attack_map maps[2],
                                     enum colour colour)
{
    struct checks checks = checks_begin(position, maps, colour);
    for (enum kind kind = KNIGHT; kind < KING; kind++) {
        uint64_t targets =
            maps[colour].by_kind[kind] & checks.safe & piece_attacks(kind, checks.king, checks.occupied);
        for (uint64_t rest = targets ? position_pieces(position, colour, kind) : 0; rest;) {
            int from = squares_pop(&rest);
            try_checks(&checks, kind, from, targets & piece_attacks(kind, from, position_occupied(position)));
        }
    }
    uint64_t promotions =
        shift_forward(position_pieces(position, colour, PAWN), colour) & END_RANKS & ~checks.occupied;
    if (promotions)
        try_checks(&checks, QUEEN, NO_SQUARE,
                   promotions & piece_attacks(QUEEN, checks.king, checks.occupied));
    return checks;
}

/* By a new piece like the last one to move, which a Resonance would put in the roller's half. */
static struct checks checks_by_copies(const struct game_state *state, const struct attack_map maps[2],
                                      bool has_last)
{
    enum colour us = game_colour(state);
    enum kind kind = state->chaos.last_kind;
    struct checks checks = checks_begin(&state->position, maps, us);
    uint64_t half = us == WHITE ? UINT64_C(0xffffffff) : ~UINT64_C(0xffffffff);
    if (has_last && kind != PAWN && kind != KING)
        try_checks(&checks, kind, NO_SQUARE,
                   piece_attacks(kind, checks.king, checks.occupied) & ~checks.occupied & half);
    return checks;
}

static void add_checks(struct features *features, struct checks checks)
{
    features_add(features, checks.mates > 0);
    features_add(features, checks.mates > 1);
    features_add(features, checks.fewest_flights);
}

static int answers_to_check(const struct position *position)
{
    struct moves moves;
    struct step_sink sink = {0};
    moves_find(&moves, position, position->to_move, position->colours[position->to_move]);
    moves_list(&moves, &sink);
    return smaller((int)sink.count, 4);
}

/* Whether a March would bring one of a colour's pieces to where it gives check. Blocked lines are guessed. */
static bool march_could_check(const struct position *position, enum colour colour)
{
    uint64_t occupied = position_occupied(position),
             king = position_pieces(position, colour_other(colour), KING);
    uint64_t pawns = shift_forward(position_pieces(position, colour, PAWN), colour) & ~occupied;
    uint64_t checkers = pawn_attacks(pawns, colour) & king;
    for (enum kind kind = KNIGHT; kind < KING; kind++)
        checkers |= shift_forward(position_pieces(position, colour, kind), colour) & ~occupied &
                    piece_attacks(kind, squares_first(king), occupied);
    return checkers;
}

static void describe(const struct score_tables *tables, const struct game_state *state,
                     struct features *features)
{
    (void)tables;
    const struct position *position = &state->position;
    const struct chaos_state *chaos = &state->chaos;
    enum colour us = game_colour(state), them = colour_other(us);
    struct attack_map maps[2];
    map_attacks(maps, position);
    int ours = attack_of(position, maps, us), theirs = attack_of(position, maps, them);
    bool rolls = game_needs(state) == NEEDS_ROLL, has_last = rolls && chaos->last_from != NO_SQUARE;
    features_begin(features, formula(state, ours, theirs), state, maps);
    features_add(features, ours);
    features_add(features, theirs);
    features_add(features, game_mid_turn(state));
    for (enum kind kind = PAWN; kind < KING; kind++)
        features_add(features, has_last && chaos->last_kind == kind);
    features_add(features, has_last && chaos->last_victim < KING ? worth[chaos->last_victim] : 0);
    bool in_check = maps[them].once & position_pieces(position, us, KING);
    struct checks own = in_check ? checks_begin(position, maps, us) : checks_by_moves(position, maps, us);
    add_checks(features, own);
    add_checks(features, checks_by_moves(position, maps, them));
    add_checks(features, checks_by_copies(state, maps, has_last));
    features_add(features, in_check ? answers_to_check(position) : 0);
    if (game_mid_turn(state) && own.mates) features->win = nearly_certain;
    features_add(features, rolls && march_could_check(position, us));
    features_add(features, rolls && march_could_check(position, them));
    features_add(features, squares_count(~position_occupied(position) & ~maps[them].once));
    features_add(features, squares_count(~position_occupied(position) & ~maps[us].once));
}

/* A check has few answers, and no roll, so each is tried: that finds a mate which a check prepares. */
static int score(const struct score_tables *tables, const struct game_state *state)
{
    if (game_needs(state) == NEEDS_ROLL || game_mid_turn(state) || state->dice[0])
        return tuned_score(tables, state);
    struct step answers[MOST_ANSWERS_TRIED];
    size_t count = game_list_steps(state, answers, MOST_ANSWERS_TRIED);
    if (count > MOST_ANSWERS_TRIED) return tuned_score(tables, state);
    int best = -SCORE_MAX;
    for (size_t i = 0; i < count; i++) {
        struct game_state after = *state;
        game_step_unchecked(&after, answers[i], NULL, NULL);
        best = larger(best, game_needs(&after) != NEEDS_NOTHING ? -tuned_score(tables, &after)
                            : after.winner                      ? SCORE_MAX
                                                                : 0);
    }
    return best;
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
                                            .calibration = {1.02, 1.06},
                                            .prepare = prepare,
                                            .describe = describe,
                                            .glance = glance,
                                            .score = score,
                                            .hidden_state_key = hidden_state_key};
