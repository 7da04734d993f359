/*
 * Chess Evolved. A piece is worth the squares that its routes can be expected to reach on a board with other
 * pieces in the way, whatever it cost. The weights are set so that the standard army gets its usual values.
 */
#include "rules/evaluation/shared_terms.h"
#include "rules/games/evolved_board.h"

enum { TEMPO = 10, LEADER_WORTH = 10000, FULL_BOARD = 32, NEARLY_ALONE = 3 };

/* Measured costs, in the time that it takes to try one route. */
enum { ROUTES_PER_NODE = 130, ROUTES_PER_PIECE = 8 };

/* The expected number of squares that one ability reaches from each square. */
static void expect_reach(double reach[SQUARE_COUNT], const struct army_kind *kind, enum route_use use)
{
    static const double passable[] = {[LEAP_NONE] = 0.68, [LEAP_OWN] = 0.84, [LEAP_ALL] = 1};
    /* By how far a route goes: all that end alike have the same origins, unless they wander on the way. */
    struct {
        double reached;
        uint64_t origins;
    } ends[REACH_SPAN][REACH_SPAN] = {0};
    for (size_t i = 0; i < kind->routes[use].count; i++) {
        const struct route *route = &kind->routes[use].routes[i];
        double open = 1;
        for (int step = 1; step < route->length; step++)
            open *= passable[use == ROUTES_RANGED ? LEAP_NONE : kind->leap];
        int rank = REACH_RADIUS + route->ranks, file = REACH_RADIUS + route->files;
        ends[rank][file].reached += (1 - ends[rank][file].reached) * open;
        ends[rank][file].origins |= route->origins;
    }
    for (int rank = 0; rank < REACH_SPAN; rank++)
        for (int file = 0; file < REACH_SPAN; file++)
            for (uint64_t rest = ends[rank][file].origins; rest;)
                reach[squares_pop(&rest)] += ends[rank][file].reached;
}

/* Capturing counts for twice as much as moving, and a shot is made from any square that a move reaches. */
static void find_reach(double powers[SQUARE_COUNT], const struct army_kind *kind)
{
    double reach[ROUTE_USES][SQUARE_COUNT] = {0};
    for (enum route_use use = ROUTES_MOVE; use < ROUTE_USES; use++)
        if (use != ROUTES_HASTE && kind->routes[use].count) expect_reach(reach[use], kind, use);
    for (int square = 0; square < SQUARE_COUNT; square++) {
        double moves = reach[ROUTES_MOVE][square] + reach[ROUTES_COWARDICE][square] / 4;
        double captures = reach[ROUTES_TAKE][square] + reach[ROUTES_RANGED][square] * fmin(moves, 8) * 0.45;
        if (army_kind_captures_when_moving(kind)) captures += moves;
        powers[square] = (moves + 2 * captures) / 3;
    }
}

static int worth_of(double power)
{
    return (int)fmin(20 + 52 * power + 1.6 * power * power, 2500);
}

/* A Rookie gains as it nears the far rank, unless it has nothing better to become. */
static struct phased promotion_bonus(int rank, int rise)
{
    static const int percent[8] = {0, 0, 1, 2, 5, 10, 20, 0};
    return (struct phased){rise * percent[rank] / 250, rise * percent[rank] / 100};
}

static struct phased placement_of(const struct army_kind *kind, int square, double surplus, int rise)
{
    int rank = square_rank(square), centre = centrality(square) - 3;
    if (kind->leader) return (struct phased){-30 * smaller(rank, 4) - 4 * centre, 10 * centre};
    int activity = (int)fmax(-60, fmin(60, 7 * surplus)) + 3 * centre;
    struct phased placement = {activity + (rank == 0 ? -8 : 2 * smaller(rank, 4)), activity};
    if (kind->rookie) phased_add(&placement, promotion_bonus(rank, rise), 1);
    return placement;
}

static void prepare_army(struct score_tables *tables, const struct army *army, enum colour colour)
{
    double powers[ARMY_MAX_KINDS][SQUARE_COUNT], averages[ARMY_MAX_KINDS] = {0};
    int best = 0;
    for (size_t i = 0; i < army->kind_count; i++) {
        find_reach(powers[i], &army->kinds[i]);
        for (int square = 0; square < SQUARE_COUNT; square++)
            averages[i] += powers[i][square] / SQUARE_COUNT;
        if (!army->kinds[i].leader) best = larger(best, worth_of(averages[i]));
    }
    for (size_t i = 0; i < army->kind_count; i++) {
        const struct army_kind *kind = &army->kinds[i];
        int letter = kind->letter - 'A', worth = kind->leader ? 0 : worth_of(averages[i]);
        tables->armies[colour].worth[letter] = kind->leader ? LEADER_WORTH : worth;
        for (int square = 0; square < SQUARE_COUNT; square++) {
            struct phased bonus = placement_of(kind, square, powers[i][square] - averages[i], best - worth);
            tables->armies[colour].placement[letter][square] =
                (struct phased){worth + bonus.middle, worth + bonus.end};
        }
    }
}

/* The routes that have to be tried to find where a colour's pieces can land, and what they can shoot. */
struct route_work {
    size_t landings, shots;
};

static struct route_work route_work_of(const struct game_state *state, enum colour colour)
{
    struct route_work work = {0};
    for (uint64_t rest = state->position.colours[colour]; rest;) {
        int letter = piece_letter(state->evolved.pieces[squares_pop(&rest)]) - 'A';
        const struct route_list *lists = state->armies[colour]->kind_by_letter[letter]->routes;
        work.landings += ROUTES_PER_PIECE;
        for (enum route_use use = ROUTES_MOVE; use < ROUTES_RANGED; use++)
            work.landings += lists[use].count;
        work.shots += lists[ROUTES_RANGED].count * (size_t)smaller((int)lists[ROUTES_MOVE].count / 2 + 1, 32);
    }
    return work;
}

static void prepare(struct score_tables *tables, const struct game_state *state)
{
    const struct army *const *armies = state->armies;
    struct route_work white = route_work_of(state, WHITE), black = route_work_of(state, BLACK);
    size_t landings = (white.landings + black.landings) / 2, all = landings + (white.shots + black.shots) / 2;
    /* Cowardice takes a look at all that the other side could do. */
    size_t cowards = (size_t)armies[WHITE]->has_cowardice + armies[BLACK]->has_cowardice;
    tables->nodes_per_effort = 2300;
    tables->listing_cost = (int)((all + cowards * all / 2) / ROUTES_PER_NODE) + 1;
    tables->threat_cost = (int)(landings / ROUTES_PER_NODE) + 1;
    prepare_army(tables, armies[WHITE], WHITE);
    prepare_army(tables, armies[BLACK], BLACK);
}

static int leader_of(const struct game_state *state, enum colour colour)
{
    return squares_first(state->evolved.leaders & state->position.colours[colour]);
}

static int side_score(const struct score_tables *tables, const struct game_state *state, enum colour colour)
{
    uint64_t ours = state->position.colours[colour], theirs = state->position.colours[colour_other(colour)];
    int leader = leader_of(state, colour), weaker_king = leader_of(state, colour_other(colour));
    struct phased sum = {8 * squares_count(king_attacks(leader) & ours), 0};
    for (uint64_t rest = ours; rest;) {
        int square = squares_pop(&rest), letter = piece_letter(state->evolved.pieces[square]) - 'A';
        phased_add(&sum, tables->armies[colour].placement[letter][square_facing(colour, square)], 1);
        sum.end += 2 * (4 - king_distance(square, weaker_king));
    }
    if (squares_count(theirs) <= NEARLY_ALONE && squares_count(ours) > squares_count(theirs))
        sum.end += mop_up_bonus(leader, weaker_king);
    return phased_blend(sum, larger(2 * squares_count(theirs) - 8, 0), FULL_BOARD - 8);
}

static int score(const struct score_tables *tables, const struct game_state *state)
{
    enum colour us = game_colour(state);
    return scaled_for_quiet_turns(
        side_score(tables, state, us) - side_score(tables, state, colour_other(us)) + TEMPO, state);
}

static int piece_worth(const struct score_tables *tables, char piece)
{
    return piece ? tables->armies[piece_colour(piece)].worth[piece_letter(piece) - 'A'] : 0;
}

static int gain(const struct score_tables *tables, const struct game_state *state, struct step step)
{
    const char *pieces = state->evolved.pieces;
    char victim = pieces[step.shot == NO_SQUARE ? step.to : step.shot];
    if (!victim && !step.letter) return 0;
    int own = piece_worth(tables, pieces[step.from]), prize = piece_worth(tables, victim);
    if (step.letter) prize += piece_worth(tables, piece_of(game_colour(state), step.letter)) - own;
    return prize > 0 ? prize - smaller(own / 32, prize / 3) : prize;
}

static bool is_threatened(const struct game_state *state)
{
    return evolved_leader_attackers(state, colour_other(game_colour(state)));
}

static bool skip_turn(struct game_state *state)
{
    if (squares_count(state->position.colours[game_colour(state)]) <= 2 * NEARLY_ALONE) return false;
    pass_turn(state);
    return true;
}

const struct evaluation evaluation_evolved = {.noise_percent = 20,
                                              .calibration = {1, 1.35},
                                              .prepare = prepare,
                                              .score = score,
                                              .gain = gain,
                                              .is_threatened = is_threatened,
                                              .skip_turn = skip_turn};
