/*
 * Chess Evolved. A piece is worth the squares that its routes can be expected to reach on a board with other
 * pieces in the way, whatever it cost. The weights are set so that the standard army gets its usual values.
 */
#include "rules/evaluation/terms.h"
#include "rules/evolved_board.h"

enum { TEMPO = 10, LEADER_WORTH = 10000, FULL_BOARD = 32, NEARLY_ALONE = 3 };

/* The expected number of squares that one ability reaches from a square. */
static double expected_reach(const struct army_kind *kind, enum route_use use, int from)
{
    static const double passable[] = {[LEAP_NONE] = 0.68, [LEAP_OWN] = 0.84, [LEAP_ALL] = 1};
    double missed[SQUARE_COUNT], reach = 0;
    uint64_t ends = 0;
    for (size_t i = 0; i < kind->routes[use].count; i++) {
        const struct route *route = &kind->routes[use].routes[i];
        if (!squares_have(route->origins, from)) continue;
        double open = 1;
        for (int step = 1; step < route->length; step++)
            open *= passable[use == ROUTES_RANGED ? LEAP_NONE : kind->leap];
        int end = route_end(route, from);
        if (!squares_have(ends, end)) missed[end] = 1;
        ends |= square_bit(end);
        reach += missed[end] * open;
        missed[end] *= 1 - open;
    }
    return reach;
}

/* Capturing counts for twice as much as moving, and a shot is made from any square that a move reaches. */
static double power_at(const struct army_kind *kind, int square)
{
    double moves =
        expected_reach(kind, ROUTES_MOVE, square) + expected_reach(kind, ROUTES_COWARDICE, square) / 4;
    double captures = expected_reach(kind, ROUTES_TAKE, square);
    if (army_kind_captures_when_moving(kind)) captures += moves;
    captures += expected_reach(kind, ROUTES_RANGED, square) * fmin(moves, 8) * 0.45;
    return (moves + 2 * captures) / 3;
}

static int worth_of(double power)
{
    return (int)fmin(20 + 52 * power + 1.6 * power * power, 2500);
}

/* A Rookie gains as it nears the far rank, unless it has nothing better to become. */
static struct phased promise_of(int rank, int rise)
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
    if (kind->rookie) phased_add(&placement, promise_of(rank, rise), 1);
    return placement;
}

static void prepare_army(struct scales *scales, const struct army *army, enum colour colour)
{
    double powers[ARMY_MAX_KINDS][SQUARE_COUNT], averages[ARMY_MAX_KINDS] = {0};
    int best = 0;
    for (size_t i = 0; i < army->kind_count; i++) {
        for (int square = 0; square < SQUARE_COUNT; square++) {
            powers[i][square] = power_at(&army->kinds[i], square);
            averages[i] += powers[i][square] / SQUARE_COUNT;
        }
        if (!army->kinds[i].leader) best = larger(best, worth_of(averages[i]));
    }
    for (size_t i = 0; i < army->kind_count; i++) {
        const struct army_kind *kind = &army->kinds[i];
        int letter = kind->letter - 'A', worth = kind->leader ? 0 : worth_of(averages[i]);
        scales->armies[colour].worth[letter] = kind->leader ? LEADER_WORTH : worth;
        for (int square = 0; square < SQUARE_COUNT; square++) {
            struct phased bonus = placement_of(kind, square, powers[i][square] - averages[i], best - worth);
            scales->armies[colour].placement[letter][square] =
                (struct phased){worth + bonus.middle, worth + bonus.end};
        }
    }
}

/* The routes that listing an army's steps has to try. */
static size_t routes_to_try(const struct army *army)
{
    size_t routes = 0;
    for (size_t i = 0; i < army->kind_count; i++) {
        const struct route_list *lists = army->kinds[i].routes;
        size_t own = lists[ROUTES_RANGED].count * (size_t)smaller((int)lists[ROUTES_MOVE].count, 30) / 2;
        for (enum route_use use = ROUTES_MOVE; use < ROUTES_RANGED; use++)
            own += lists[use].count;
        routes += own * (size_t)army->kinds[i].placed;
    }
    return army->has_cowardice ? 2 * routes : routes;
}

static void prepare(struct scales *scales, const struct game_state *state)
{
    const struct army *const *armies = state->evolved.armies;
    scales->pace = (int)(1500000 / (500 + routes_to_try(armies[WHITE]) + routes_to_try(armies[BLACK]))) + 1;
    prepare_army(scales, armies[WHITE], WHITE);
    prepare_army(scales, armies[BLACK], BLACK);
}

static int leader_of(const struct game_state *state, enum colour colour)
{
    return squares_first(state->evolved.leaders & state->position.colours[colour]);
}

static int side_score(const struct scales *scales, const struct game_state *state, enum colour colour)
{
    uint64_t ours = state->position.colours[colour], theirs = state->position.colours[colour_other(colour)];
    int leader = leader_of(state, colour), quarry = leader_of(state, colour_other(colour));
    struct phased sum = {8 * squares_count(king_attacks(leader) & ours), 0};
    for (uint64_t rest = ours; rest;) {
        int square = squares_pop(&rest), letter = piece_letter(state->evolved.pieces[square]) - 'A';
        phased_add(&sum, scales->armies[colour].placement[letter][square_facing(colour, square)], 1);
        sum.end += 2 * (4 - king_distance(square, quarry));
    }
    if (squares_count(theirs) <= NEARLY_ALONE && squares_count(ours) > squares_count(theirs))
        sum.end += pursuit(leader, quarry);
    return phased_blend(sum, larger(2 * squares_count(theirs) - 8, 0), FULL_BOARD - 8);
}

static int score(const struct scales *scales, const struct game_state *state)
{
    enum colour us = game_colour(state);
    return faded(side_score(scales, state, us) - side_score(scales, state, colour_other(us)) + TEMPO, state);
}

static int piece_worth(const struct scales *scales, char piece)
{
    return piece ? scales->armies[piece_colour(piece)].worth[piece_letter(piece) - 'A'] : 0;
}

static int gain(const struct scales *scales, const struct game_state *state, struct step step)
{
    const char *pieces = state->evolved.pieces;
    char victim = pieces[step.shot == NO_SQUARE ? step.to : step.shot];
    if (!victim && !step.letter) return 0;
    int own = piece_worth(scales, pieces[step.from]), prize = piece_worth(scales, victim);
    if (step.letter) prize += piece_worth(scales, piece_of(game_colour(state), step.letter)) - own;
    return prize > 0 ? prize - smaller(own / 32, prize / 3) : prize;
}

const struct evaluation evaluation_evolved = {
    .method = METHOD_ALPHA_BETA, .prepare = prepare, .score = score, .gain = gain};
