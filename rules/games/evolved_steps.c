/* Where each piece can go, what it can shoot, and so which steps are legal. */
#include "rules/games/evolved_board.h"

/* Looking up the routes to one square costs about as much as trying this many. */
enum { ROUTES_A_LOOKUP = 12 };

/* Where the open routes from `from` end. Only those longer than `longer_than` are shut by obstacles. */
static uint64_t all_ends(const struct route_list *list, enum colour colour, int from, uint64_t obstacles,
                         int longer_than)
{
    from = square_facing(colour, from);
    obstacles = squares_facing(colour, obstacles);
    uint64_t ends = 0;
    for (size_t i = 0; i < list->count; i++) {
        const struct route *route = &list->routes[i];
        /* No branches here: which routes are open is too irregular to predict. */
        uint64_t open = (uint64_t)((route_between(route, from) & obstacles) == 0) |
                        (uint64_t)(route->length <= longer_than);
        ends |= (route->origins >> from & open) << route_end(route, from);
    }
    return squares_facing(colour, ends);
}

/* The same, among the `wanted` squares alone. */
static uint64_t route_ends(const struct route_list *list, enum colour colour, int from, uint64_t obstacles,
                           int longer_than, uint64_t wanted)
{
    if (list->count <= ROUTES_A_LOOKUP || list->count <= ROUTES_A_LOOKUP * (size_t)squares_count(wanted))
        return all_ends(list, colour, from, obstacles, longer_than) & wanted;
    uint64_t ends = 0;
    while (wanted) {
        struct route_list some = routes_toward(list, colour, from, squares_pop(&wanted));
        ends |= all_ends(&some, colour, from, obstacles, longer_than);
    }
    return ends;
}

/* Where one ability's routes bring the piece, whoever stands there, unless it is a Leader out of its reach.
 */
static uint64_t ability_ends(const struct game_state *state, int from, const struct army_kind *kind,
                             enum route_use use, uint64_t wanted)
{
    const struct route_list *list = &kind->routes[use];
    if (list->count == 0) return 0;
    enum colour colour = piece_colour(state->evolved.pieces[from]);
    uint64_t ends = route_ends(list, colour, from, evolved_obstacles(state, colour, kind->leap), 0, wanted);
    uint64_t enemies = state->position.colours[colour_other(colour)];
    uint64_t leader = enemies & state->evolved.leaders;
    if (kind->leap == LEAP_ALL && (ends & leader))
        ends &= ~leader | route_ends(list, colour, from, enemies, LONGEST_LEAP_AT_LEADER, leader);
    return ends;
}

static uint64_t capturable_by(const struct game_state *state, enum colour colour)
{
    return state->position.colours[colour_other(colour)] & ~state->evolved.defensive;
}

/* Of the `wanted` squares: the empty ones that a piece can move to, and the enemies that it can land on. */
static uint64_t landings(const struct game_state *state, int from, bool in_danger, uint64_t wanted)
{
    const struct army_kind *kind = evolved_kind_at(state, from);
    enum colour colour = piece_colour(state->evolved.pieces[from]);
    uint64_t victims = capturable_by(state, colour) & wanted;
    uint64_t moves = ability_ends(state, from, kind, ROUTES_MOVE, wanted);
    if (squares_have(state->evolved.haste, from))
        moves |= ability_ends(state, from, kind, ROUTES_HASTE, wanted);
    if (in_danger) moves |= ability_ends(state, from, kind, ROUTES_COWARDICE, wanted);
    uint64_t captures = ability_ends(state, from, kind, ROUTES_TAKE, victims);
    if (army_kind_captures_when_moving(kind)) captures |= moves;
    return (moves & ~position_occupied(&state->position)) | (captures & victims);
}

/* The `wanted` enemies that a piece can shoot once it has gone from `from` to `to`. */
static uint64_t shots(const struct game_state *state, const struct army_kind *kind, int from, int to,
                      uint64_t wanted)
{
    uint64_t occupied = position_occupied(&state->position);
    if (kind->routes[ROUTES_RANGED].count == 0 || squares_have(occupied, to)) return 0;
    enum colour colour = piece_colour(state->evolved.pieces[from]);
    wanted &= capturable_by(state, colour) & ~state->evolved.leaders;
    return route_ends(&kind->routes[ROUTES_RANGED], colour, to, occupied & ~square_bit(from), 0, wanted);
}

uint64_t evolved_in_danger(const struct game_state *state, enum colour colour, uint64_t pieces)
{
    uint64_t safe = pieces;
    for (uint64_t enemies = state->position.colours[colour_other(colour)]; enemies && safe;) {
        int from = squares_pop(&enemies);
        const struct army_kind *kind = evolved_kind_at(state, from);
        bool shoots = kind->routes[ROUTES_RANGED].count > 0;
        uint64_t targets = landings(state, from, false, shoots ? UINT64_MAX : safe);
        safe &= ~targets;
        while (shoots && targets && safe)
            safe &= ~shots(state, kind, from, squares_pop(&targets), safe);
    }
    return pieces & ~safe;
}

/* Like evolved_in_danger, but skips the work for an army without Cowardice. */
static uint64_t cowards_in_danger(const struct game_state *state, enum colour colour)
{
    return state->armies[colour]->has_cowardice
               ? evolved_in_danger(state, colour, state->position.colours[colour])
               : 0;
}

uint64_t evolved_leader_attackers(const struct game_state *state, enum colour colour)
{
    uint64_t leader = state->evolved.leaders & state->position.colours[colour_other(colour)];
    uint64_t attackers = 0;
    for (uint64_t pieces = state->position.colours[colour]; pieces;) {
        int from = squares_pop(&pieces);
        /* Finding out what is in danger costs the most, so it comes last. */
        if (landings(state, from, true, leader) &&
            (landings(state, from, false, leader) || evolved_in_danger(state, colour, square_bit(from))))
            attackers |= square_bit(from);
    }
    return attackers;
}

bool evolved_has_step(const struct game_state *state)
{
    enum colour colour = game_colour(state);
    for (uint64_t pieces = state->position.colours[colour]; pieces;)
        if (landings(state, squares_pop(&pieces), false, UINT64_MAX)) return true;
    for (uint64_t cowards = cowards_in_danger(state, colour); cowards;)
        if (landings(state, squares_pop(&cowards), true, UINT64_MAX)) return true;
    return false;
}

bool evolved_may_become(const struct game_state *state, int rookie_square, const struct army_kind *kind)
{
    if (kind->leader) return false;
    return !kind->defensive || squares_have(state->evolved.defensive, rookie_square) ||
           evolved_defensive_count(state, game_colour(state)) < ARMY_MAX_DEFENSIVE;
}

static void add_with_shots(struct step_sink *sink, struct step step, uint64_t victims)
{
    sink_add(sink, step);
    while (victims) {
        step.shot = (uint8_t)squares_pop(&victims);
        sink_add(sink, step);
    }
}

static void add_promotions(const struct game_state *state, struct step_sink *sink, int from, int to,
                           uint64_t victims)
{
    const struct army *army = state->armies[game_colour(state)];
    for (size_t i = 0; i < army->kind_count; i++)
        if (evolved_may_become(state, from, &army->kinds[i]))
            add_with_shots(sink, step_move(from, to, army->kinds[i].letter), victims);
}

void evolved_list_steps(const struct game_state *state, struct step_sink *sink)
{
    enum colour colour = game_colour(state);
    uint64_t in_danger = cowards_in_danger(state, colour);
    for (uint64_t pieces = state->position.colours[colour]; pieces;) {
        int from = squares_pop(&pieces);
        const struct army_kind *kind = evolved_kind_at(state, from);
        for (uint64_t targets = landings(state, from, squares_have(in_danger, from), UINT64_MAX); targets;) {
            int to = squares_pop(&targets);
            uint64_t victims = shots(state, kind, from, to, UINT64_MAX);
            if (kind->rookie && is_far_rank(colour, to))
                add_promotions(state, sink, from, to, victims);
            else
                add_with_shots(sink, step_move(from, to, '\0'), victims);
        }
    }
}
